/** The cabinet: every rosette on its shelf, and a label that tells of the chosen one. Load it with `import()`. */

import { text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { plain, styled } from "../core/markup";
import type { CabinetView, RosetteView } from "../core/messages";
import { post } from "../network/post";
import { Panel } from "../overlays/panel";
import { copiedLink } from "../sharing/address";
import { playSound } from "../sound";
import { drawRosette } from "./ribbon";

const panel = new Panel();
let opening = false;

/** Opens the cabinet, in place of the menu if it was asked for there. */
export async function openCabinet(menu?: Panel): Promise<void> {
  if (opening) return;
  opening = true;
  try {
    const view = await post<CabinetView>("/rosettes", { link: copiedLink() });
    if (view) await draw(view.rosettes, menu);
  } finally {
    opening = false;
  }
}

async function draw(rosettes: RosetteView[], menu?: Panel): Promise<void> {
  const label = el("div", "rosette-label");
  const choose = (index: number) => {
    for (const [at, peg] of pegs.entries()) peg.setAttribute("aria-pressed", String(at === index));
    const [rosette, picture] = [rosettes[index], pictures[index]];
    if (!rosette || !picture) return;
    label.classList.toggle("earned", Boolean(rosette.earned));
    fill(label, picture.cloneNode(true), describe(rosette));
  };
  const pictures = await Promise.all(rosettes.map(drawRosette));
  const pegs = rosettes.map((rosette, index) => {
    const onPress = () => {
      playSound("tap");
      choose(index);
    };
    const peg = button(rosette.earned ? "earned" : "", onPress, pictures[index], progressBar(rosette));
    peg.onfocus = () => choose(index);
    peg.setAttribute(
      "aria-label",
      `${rosette.name}. ${plain(rosette.about)} ${plain(rosette.says)} ${status(rosette)}`,
    );
    return peg;
  });
  const earned = rosettes.filter((rosette) => rosette.earned).length;
  const plate = el("b", "brass", text("rosettes.count", { earned, all: rosettes.length }));
  const cabinet = el("div", "cabinet", icon("cabinet-top"), el("div", "shelves scrolls", ...pegs), plate);
  choose(
    Math.max(
      0,
      rosettes.findIndex((rosette) => !rosette.earned),
    ),
  );
  menu?.close();
  playSound("page");
  panel.show("cabinet", text("rosettes"), panel.closeButton(), cabinet, label);
}

function status({ earned, progress }: RosetteView): string {
  if (progress) return text("rosettes.count", { earned: progress[0], all: progress[1] });
  return text(earned ? "rosettes.earned" : "rosettes.not-yet");
}

function progressBar({ progress }: RosetteView): HTMLElement | undefined {
  if (!progress) return;
  const bar = el("span", "rosette-progress", el("i"));
  bar.style.setProperty("--share", String(progress[0] / progress[1]));
  return bar;
}

function describe(rosette: RosetteView): HTMLElement {
  const standing = rosette.earned
    ? el("p", "standing", icon("tick", status(rosette)), styled(rosette.says) || status(rosette))
    : el("p", "standing", progressBar(rosette), status(rosette));
  return el("div", "", el("h3", "", rosette.name), el("p", "", styled(rosette.about)), standing);
}
