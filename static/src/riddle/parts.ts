/** Small pieces that the riddle's cards share. */
import { language, text } from "../core/content";
import { el, icon } from "../core/dom";
import type { RiddleView } from "../core/messages";
import { urlFor } from "../core/urls";

const DAYS_IN_A_WEEK = 7;

/** Words a day such as `2027-01-04`. Days begin at midnight UTC, wherever the player is. */
export const dayInWords = (day: string, options: Intl.DateTimeFormatOptions) =>
  new Date(day).toLocaleDateString(language(), { ...options, timeZone: "UTC" });

const link = (className: string, path: string, art: string, label: string) =>
  Object.assign(el("a", className, icon(art), label), { href: urlFor(path) });

export const gameLink = () => link("plain", "/", "logo", text("daily.game"));

/** A link to today's riddle, unless that is the one on the screen. */
export const todayLink = ({ day, today }: RiddleView) =>
  day !== today && link("plain", `/daily/${today}`, "riddle", text("daily.today"));

/** The day, and how hard it is. */
export function dayLine({ day, difficulty_name }: RiddleView): HTMLElement {
  const level = new Date(day).getUTCDay() || DAYS_IN_A_WEEK;
  const steps = Array.from({ length: DAYS_IN_A_WEEK }, (_, index) => el("i", index < level ? "lit" : ""));
  const ariaLabel = text("daily.difficulty", { level, most: DAYS_IN_A_WEEK });
  const meter = Object.assign(el("span", "steps", ...steps), { role: "img", ariaLabel });
  const date = el("span", "", dayInWords(day, { weekday: "long", day: "numeric", month: "short" }));
  return el("p", "day-line", date, el("span", "chip", meter, difficulty_name));
}

export const clue = ({ hint }: RiddleView) => el("p", "clue", el("b", "", text("daily.clue")), hint);
