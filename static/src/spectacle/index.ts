/** The showier parts of a fight. The prologue needs none of them, so they are fetched later; see load.ts. */
export { BossStaging } from "./boss-staging";
export { showElementImpact } from "./element-impacts";
export { showSwingImpact, throwWeapon } from "./swing-effects";
export { SWINGS } from "./swing-motions";
