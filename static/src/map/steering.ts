/** The map's dragging and arrow keys, which the opening letter does not need. */
export { neighbourToward, onArrows } from "./arrow-keys";
export { enablePanning } from "./drag";
