/** The letter that opens the game, and asks the hero's name by way of its addressee. */

import { text } from "../core/content";
import { button, el, fill, gearIcon, icon } from "../core/dom";
import type { LetterView } from "../core/messages";
import type { Send } from "../core/screen";
import { playSound } from "../sound";
import { styleOf } from "./typewriter";

export function drawLetter(form: HTMLFormElement, letter: LetterView, name: string, send: Send): void {
  const input = Object.assign(el("input"), {
    value: form.querySelector("input")?.value ?? name,
    placeholder: name,
    ariaLabel: text("letter.name"),
    maxLength: 200,
    autocomplete: "off",
    spellcheck: false,
    enterKeyHint: "go",
    onfocus: () => input.select(),
  });
  const [before, after] = letter.greeting.split("{hero}");
  const paragraphs = letter.paragraphs.map((spans) =>
    el("p", "", ...spans.map((span) => el("span", styleOf(span), span.text))),
  );
  const go = el("button", "chunky gold wide", el("span", "inked", text("continue")), icon("arrow"));
  // A phone may give an installed game cookies of its own, and then the player seems to be a newcomer.
  const bring = async () => (await import("../account/private-key")).askForKey();
  const installed = matchMedia("(display-mode: standalone)").matches;

  fill(
    form,
    el("div", "title inked", icon("logo"), el("span", "", text("title"))),
    el(
      "div",
      "paper",
      icon("seal"),
      el("p", "greeting", before, el("label", "", input, icon("quill")), after),
      el("small", "", text("letter.hint")),
      ...paragraphs,
      letter.enclosed && gearIcon(letter.enclosed),
    ),
    el("div", "onward", go, installed && button("plain", bring, icon("key"), text("letter.bring"))),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    if (send({ type: "sign", name: input.value })) playSound("page");
  };
}
