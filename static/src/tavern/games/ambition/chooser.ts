/** A sheet that lies over the hand and asks one question: whom, or which phrase. */
import { button, type Child, el, fill, keyHint } from "../../../core/dom";
import { ignorePointersBriefly } from "../../../core/input";
import { type AmbitionHost, face, namesOf } from "./parts";

export interface Choice {
  picture?: Node;
  label: string;
  detail?: Child;
  choose(): void;
}

export class Chooser {
  readonly element = Object.assign(el("section", "chooser"), { hidden: true });
  private buttons: HTMLButtonElement[] = [];
  private opener: Element | null = null;

  constructor(private readonly host: AmbitionHost) {}

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  ask(question: string, kind: "people" | "phrases", choices: Choice[]): void {
    const byKeyboard = this.host.board.querySelector(":focus-visible");
    if (!this.isOpen) this.opener = byKeyboard;
    this.buttons = choices.map(({ picture, label, detail, choose }, index) => {
      const press = () => {
        this.close();
        choose();
      };
      const words = el("span", "wording", el("bdi", "", label), detail && el("small", "", detail));
      return button("plain", press, picture, words, keyHint(String(index + 1)));
    });
    const back = button("plain back", () => this.close(), this.host.word("back"));
    fill(this.element, el("h3", "", question), el("div", "choices", ...this.buttons), back);
    Object.assign(this.element, { className: `chooser table-paper ${kind}`, ariaLabel: question });
    this.setOpen(true);
    this.buttons[0]?.focus();
  }

  /** A choice of a player, shown by their face. */
  person(seat: number, detail: Child, choose: () => void): Choice {
    return { picture: face(this.host, seat), label: namesOf(this.host, seat), detail, choose };
  }

  close(): void {
    if (!this.isOpen) return;
    this.setOpen(false);
    if (this.opener instanceof HTMLElement) this.opener.focus();
  }

  pressKey(key: string): void {
    if (key === "escape") this.close();
    else this.buttons[Number(key) - 1]?.click();
  }

  private setOpen(open: boolean): void {
    this.element.hidden = !open;
    ignorePointersBriefly();
  }
}
