/** The Send a note dialog. It keeps what was written until that has been sent. */

import { text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { notices } from "../hud/notices";
import { post } from "../network/post";
import { action, type Panel } from "../overlays/panel";
import { copiedLink } from "../sharing/address";
import { playSound } from "../sound";
import { MOODS } from "./moods";
import { recentCommands } from "./recent-commands";

const MAX_LENGTH = 500;

const words = Object.assign(el("textarea"), { maxLength: MAX_LENGTH, rows: 4 });
let mood = 0;

/** Shows the form in `panel`, in place of whatever that was showing. */
export function openNote(panel: Panel): void {
  const faces = MOODS.map((name, index) => {
    const face = button("mood", () => pick(index + 1), icon(`face-${name}`), el("span", "", text(`note.${name}`)));
    return Object.assign(face, { ariaPressed: String(mood === index + 1) });
  });
  function pick(chosen: number): void {
    playSound("tap");
    mood = chosen === mood ? 0 : chosen;
    for (const [index, face] of faces.entries()) face.ariaPressed = String(mood === index + 1);
  }

  const refusal = Object.assign(el("p"), { role: "alert" });
  const sender = action("green", text("note.send"), async () => {
    sender.disabled = true;
    const screen = { width: innerWidth, height: innerHeight };
    const note = { words: words.value, mood, commands: recentCommands(), link: copiedLink(), ...screen };
    const sent = await post("/notes", note, (why) => fill(refusal, why));
    sender.disabled = false;
    if (!sent) return words.focus();
    [words.value, mood] = ["", 0];
    panel.close();
    playSound("whoosh");
    notices.toast(text("note.sent"));
  });

  words.placeholder = text("note.hint");
  const body = el(
    "div",
    "writing scrolls",
    Object.assign(el("div", "moods", ...faces), { role: "group", ariaLabel: text("note.mood") }),
    el("label", "", text("note.words"), words),
    refusal,
    sender,
    el("small", "aside", text("note.about")),
  );
  panel.show("note", text("note"), panel.closeButton(), body);
}
