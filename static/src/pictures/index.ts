/** Art that is a plain picture: a bitmap, or a drawing without parts or layers. Fetched only by a game that has some. */
export { pictureAsFigure } from "./figure";
export { pictureAsGear } from "./gear";
export { loadPicture } from "./picture";
export { rigPicture } from "./rig";
export { pictureAsStage } from "./stage";
