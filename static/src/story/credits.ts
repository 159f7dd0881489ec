/** The credits, which roll over the stage. Under reduced motion they stand still and can be scrolled. */

import { contentHash, text } from "../core/content";
import { button, el, fill, icon } from "../core/dom";
import { styled } from "../core/markup";
import type { CreditView, Look } from "../core/messages";
import { Memo } from "../core/screen";
import { loadPuppet } from "../puppets/puppet";

const SECONDS_A_SCREEN = 11;

function paradePuppet(look: Look, index: number): HTMLElement {
  const place = el("div", "marcher");
  place.style.setProperty("--size", String(look.size ?? 1));
  loadPuppet(look).then((puppet) => {
    puppet.setFace("happy");
    puppet.turn(index % 2 ? "left" : "right");
    place.append(puppet.element);
  }, reportError);
  return place;
}

function section({ heading, lines, parade }: CreditView): HTMLElement {
  return el(
    "section",
    "",
    heading && el("h2", "inked", styled(heading)),
    parade.length > 0 && Object.assign(el("div", "parade", ...parade.map(paradePuppet)), { ariaHidden: "true" }),
    ...lines.map((line) => el("p", "", styled(line))),
  );
}

export class Credits {
  readonly element = Object.assign(el("div", "credits"), { hidden: true });
  private readonly drawn = new Memo();

  constructor(private readonly onDone: () => void) {}

  show(credits?: CreditView[]): void {
    this.element.hidden = !credits;
    document.body.classList.toggle("crediting", Boolean(credits));
    if (!this.drawn.changed(credits, contentHash())) return;
    if (credits) this.roll(credits);
    else fill(this.element);
  }

  private roll(credits: CreditView[]): void {
    const roll = el("div", "roll", ...credits.map(section));
    fill(
      this.element,
      Object.assign(el("div", "reel", roll), { role: "region", ariaLabel: text("credits"), tabIndex: 0 }),
      button("chunky gold wide", this.onDone, el("span", "inked", text("continue")), icon("arrow")),
    );
    roll.style.animationDuration = `${(SECONDS_A_SCREEN * roll.offsetHeight) / innerHeight}s`;
  }
}
