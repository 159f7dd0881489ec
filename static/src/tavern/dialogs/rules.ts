/** A game's sheet of rules. */
import { text } from "../../core/content";
import { el } from "../../core/dom";
import { Panel } from "../../overlays/panel";
import { scrolling } from "../../overlays/scrolling";
import { playSound } from "../../sound";
import type { TableTexts } from "../messages";
import { gamePicture } from "../room-art";

const panel = new Panel().closedBy("h");

export function showRules(game: string, { help }: TableTexts): void {
  playSound("page");
  const pages = help.map(({ title, text, picture }) =>
    el("section", "", picture && gamePicture(game, picture), el("h3", "", title), el("p", "", text)),
  );
  panel.show("table-rules", text("tavern.rules"), panel.closeButton(), scrolling("table-rules", ...pages));
}
