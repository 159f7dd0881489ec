/** A speech bubble. CSS places it from these variables, so it follows its speaker when the screen turns. */
import { el } from "../core/dom";
import type { Actor } from "../stage/actor";

const TAIL = `<svg viewBox="0 0 60 60" preserveAspectRatio="none"><path d="M2 0C4 26 22 50 46 59C34 42 34 20 40 0"/></svg>`;

interface Speech {
  words: HTMLElement;
  letters: number;
  name?: string;
  /** Without one, it is a caption. */
  speaker?: Actor;
  /** Those whose faces the bubble must stay above. */
  company: Actor[];
}

export function bubble({ words, letters, name, speaker, company }: Speech): HTMLElement {
  const balloon = el("div", "balloon", name && el("bdi", "who", name), words);
  const element = el("div", speaker ? "bubble" : "bubble caption", balloon);
  element.ariaHidden = "true";
  const variables = {
    "--letters": Math.max(letters, (name?.length ?? 0) + 2), // a short line still needs room for the name
    "--x": speaker?.view.x ?? 50,
    "--speaker-top": speaker?.top ?? "0px",
    "--company-top": `max(${["0px", ...company.map((actor) => actor.top)]})`,
  };
  for (const [variable, value] of Object.entries(variables)) element.style.setProperty(variable, String(value));
  if (speaker) {
    const tail = balloon.appendChild(el("div", speaker.view.x < 50 ? "tail leftward" : "tail"));
    tail.innerHTML = TAIL;
  }
  return element;
}
