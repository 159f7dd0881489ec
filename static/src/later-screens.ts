/** The screens that the opening letter does not need. They are a download of their own, to keep the first one small. */
export { Combat } from "./combat/combat";
export { MapHud } from "./hud/map-hud";
export { MapScreen } from "./map";
export { Bag } from "./overlays/bag";
export { Menu } from "./overlays/menu";
export { Overlays } from "./overlays/overlays";
