/** Plain pictures: bitmaps, and drawings without parts or layers. Fetched only by a game that has some. */

export { pictureAsGear } from "./gear";
export { namedPictures, pictureAsFigure } from "./map-prop";
export { loadPicture } from "./picture";
export { pictureAsStage } from "./stage";
