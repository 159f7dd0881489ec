/** The studio's own icons, inked like the game's on a 48-unit square. */
import { button } from "../core/dom";
import { svg } from "../core/svg";

const [CREAM, GOLD, SAND, LEAF, RED, SKY] = ["#fffaf0", "#f6b93b", "#f3dca4", "#74ad55", "#e2574c", "#bfe6f0"];
const LENS = [
  ["M29 32 38 42Q42 43 43 38L33 28Z", GOLD],
  ["M21 6C31 6 36 13 36 21S29 35 21 35 6 29 6 21 12 6 21 6Z", SKY],
];
const BACK = "M5 19 20 6 20 14C34 13 43 21 42 31 41 37 37 41 32 42 37 33 32 24 20 25L20 33Z";

/** Outlines from back to front, each with its fill. */
const ICONS = {
  move: [["M12 5Q26 15 38 27L28 29 33 40 26 43 21 32 13 39Q11 22 12 5Z", CREAM]],
  node: [
    ["M4 32C4 24 12 21 21 21S39 25 39 32 31 43 21 43 4 39 4 32Z", SAND],
    ["M30 4H38L37 11H45V19H37L38 26H30V19H23V11H30Z", LEAF],
  ],
  road: [
    ["M9 33C22 32 15 11 36 8L39 17C24 19 32 41 11 42Z", SAND],
    ["M3 37C3 28 19 28 19 37S3 46 3 37ZM29 12C29 3 45 3 45 12S29 21 29 12Z", GOLD],
  ],
  prop: [
    ["M20 30Q21 39 17 44H31Q27 39 28 30Z", "#c48c5c"],
    ["M13 33C3 32 3 20 11 18 10 7 21 2 28 7 37 5 41 13 39 18 47 23 43 33 34 33Q24 37 13 33Z", LEAF],
  ],
  terrain: [
    ["M4 24C4 12 13 5 24 5S44 12 44 24 36 43 24 43 4 36 4 24Z", SKY],
    ["M12 25C10 16 18 12 24 15 30 10 38 16 36 24 39 32 30 36 25 33 19 38 10 33 12 25Z", LEAF],
  ],
  undo: [[BACK, GOLD]],
  redo: [["M43 19 28 6 28 14C14 13 5 21 6 31 7 37 11 41 16 42 11 33 16 24 28 25L28 33Z", GOLD]],
  closer: [...LENS, ["M14 21H28M21 14V28"]],
  farther: [...LENS, ["M14 21H28"]],
  whole: [["M5 11 17 7 31 12 43 8 42 37 31 41 17 36 6 40Z", SAND], ["M17 8V35M31 13V40"]],
  bin: [
    ["M11 16 14 41Q24 45 34 41L37 16Z", RED],
    ["M7 16Q8 9 18 9C18 3 30 3 30 9Q40 9 41 16Z", CREAM],
    ["M20 23 21 35M28 23 27 35"],
  ],
};

export type IconName = keyof typeof ICONS;

export const toolIcon = (name: IconName) =>
  svg(
    "svg",
    { class: "tool-icon", viewBox: "0 0 48 48", "aria-hidden": "true" },
    ...ICONS[name].map(([d = "", fill = "none"]) => svg("path", { d, fill })),
  );

export const iconButton = (name: IconName, label: string, onPress: () => void) =>
  Object.assign(button("plain tool", onPress, toolIcon(name)), { ariaLabel: label, title: label });
