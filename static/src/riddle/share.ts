/** The line that a player passes on. It is made from the score alone, so it tells nothing of the rule or the picks. */
import { text } from "../core/content";
import { button, el, icon } from "../core/dom";
import type { RiddleResult, RiddleView } from "../core/messages";
import { notices } from "../hud/notices";
import { action } from "../overlays/panel";
import { publicUrl } from "../sharing/address";
import { copy } from "../sharing/copy";
import { dayInWords } from "./parts";

const SQUARES = { kept: "\u{1F7E9}", near: "\u{1F7E8}", lost: "\u{1F7E5}" };

/** A square for each heart: green if a win kept it. After a loss, yellow ones show how near the player came. */
export function squares({ step }: RiddleView, { score }: RiddleResult): Array<keyof typeof SQUARES> {
  const { hero, foe } = step.frame.fight;
  const lit = score || Math.floor(hero.full_health * (1 - foe.health / foe.full_health));
  return Array.from({ length: hero.full_health }, (_, index) => (index >= lit ? "lost" : score ? "kept" : "near"));
}

export function shareButtons(view: RiddleView, result: RiddleResult): HTMLElement[] {
  const kinds = squares(view, result);
  const line = text("daily.share", {
    title: text("riddle.title"),
    day: dayInWords(view.day, { day: "numeric", month: "short" }),
    squares: kinds.map((kind) => SQUARES[kind]).join(""),
    score: result.score,
    hearts: kinds.length,
    link: publicUrl(`/daily/${view.day}`),
  });
  const field = Object.assign(el("input", "unseen"), { value: line, readOnly: true, hidden: true });
  field.ariaLabel = text("daily.copy");
  const onCopy = async () => {
    field.hidden = false;
    const copied = await copy(field);
    field.hidden = copied;
    field.classList.toggle("unseen", copied);
    if (copied) copier.focus();
    notices.toast(text(copied ? "daily.copied" : "daily.by-hand"));
  };
  const copier = action("gold", text("daily.copy"), onCopy, icon("copy"));
  if (!("share" in navigator)) return [copier, field];
  // Closing the share sheet rejects.
  const sender = button("chunky shield send", () => navigator.share({ text: line }).catch(() => {}), icon("share"));
  return [copier, Object.assign(sender, { ariaLabel: text("link.send") }), field];
}
