/** What has been learned of an enemy, as its bestiary page and the Defeat card both show it. */

import { text } from "../core/content";
import { el, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { ByAttack_int, HintView } from "../core/messages";
import { ATTACKS } from "../stage/attack-buttons";

/** How often each attack has been seen, as shares of one bar. There is none before the first round. */
export function seenBar(seen?: ByAttack_int | null): HTMLElement | undefined {
  if (!seen || !ATTACKS.some((attack) => seen[attack])) return undefined;
  const shares = ATTACKS.map((attack) => {
    const count = seen[attack];
    const share = el("li", attack, icon(attack, text("bestiary.seen", { attack: text(attack), count })), String(count));
    share.style.flexGrow = String(count);
    return share;
  });
  return el("ul", "habits", el("li", "caption", text("bestiary.picks")), ...shares);
}

export function hintList(hints: HintView[] = []): HTMLElement | undefined {
  if (!hints.length) return undefined;
  const phased = hints.some(({ phase }) => phase > 1);
  const rows = hints.map(({ phase, text: words, plain }) => {
    const label = phased && el("b", "", text("bestiary.phase", { phase }));
    return el(
      "li",
      plain ? "solved" : "",
      icon(plain ? "key" : "eye"),
      el("span", "", label, label && " ", styled(words)),
    );
  });
  return el("ul", "hints", ...rows);
}
