/** Art that is a plain picture: a bitmap, or a drawing without parts or layers. Fetched only by a game that has some. */

export { pictureAsGear } from "./gear";
export { pictureAsFigure } from "./map-prop";
export { loadPicture } from "./picture";
export { pictureAsStage } from "./stage";
