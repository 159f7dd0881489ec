/** The letter that opens the game, and asks the hero's name by way of its addressee. */

import { text, textWidth } from "../core/content";
import { button, el, fill, gearIcon, icon } from "../core/dom";
import { drawSpans, parseMarkup, splitSpans } from "../core/markup";
import type { LetterView } from "../core/messages";
import type { Send } from "../core/screen";
import { scrolling } from "../overlays/scrolling";
import { playSound } from "../sound";

/** The first line, whose input is as wide as the name in it. `field-sizing` would need Safari 26.2. */
function greeting(words: string, input: HTMLInputElement): HTMLElement {
  const [before, after] = splitSpans(parseMarkup(words), "{hero}").map(drawSpans);
  const field = el("span", "name-field", input);
  const line = el("p", "greeting", before, el("label", "", field, icon("quill")), after);
  const fit = () => {
    field.dataset.name = input.value || input.placeholder;
    line.style.setProperty("--letters", String(textWidth(line.textContent + field.dataset.name)));
  };
  input.oninput = fit;
  fit();
  return line;
}

export function drawLetter(form: HTMLFormElement, letter: LetterView, name: string, send: Send): void {
  const input = Object.assign(el("input"), {
    value: form.querySelector("input")?.value ?? name,
    placeholder: name,
    ariaLabel: text("letter.name"),
    dir: "auto",
    maxLength: 200,
    autocomplete: "off",
    spellcheck: false,
    enterKeyHint: "go",
    onfocus: () => input.select(),
    // Safari places the caret after the click, so a name would be typed into the middle of the given one.
    onclick: () => setTimeout(() => input.value === name && input.select()),
  });
  const paragraphs = letter.paragraphs.map((spans) => el("p", "", drawSpans(spans)));
  const go = el("button", "chunky gold wide", el("span", "inked", text("continue")), icon("arrow"));
  // A phone may give an installed game cookies of its own, and then the player seems to be a newcomer.
  const bring = async () => (await import("../account/private-key")).askForKey();
  const installed = matchMedia("(display-mode: standalone)").matches;
  const paper = el(
    "div",
    "paper",
    icon("seal"),
    greeting(letter.greeting, input),
    el("small", "", text("letter.hint")),
    scrolling("letter-words", ...paragraphs),
    letter.enclosed && gearIcon(letter.enclosed),
  );

  fill(
    form,
    el("div", "title inked", icon("logo"), el("span", "", text("title"))),
    Object.assign(paper, { dir: "auto" }),
    el("div", "onward", go, installed && button("plain", bring, icon("key"), text("letter.bring"))),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (send({ type: "sign", name: input.value })) playSound("page");
  };
}
