/**
 * Types a line out. It is all laid out first, as plain inline text, so the browser orders and breaks it by its own
 * rules, no word jumps and the bubble never grows.
 */

import { el } from "../core/dom";
import { isHolding } from "../core/input";
import { styleOf } from "../core/markup";
import type { Span, Voice } from "../core/messages";
import { preferences } from "../core/preferences";
import { playBlip } from "../sound";

const HURRIED = 7;
/** The lengths of pauses, in letters. */
const PAUSES = { pause: 14, stop: 6, comma: 2 };
/** A word in a script whose letters join or reorder, such as Arabic or Devanagari. Cutting it would misshape it. */
const SHAPED_WORD =
  /(?:(?![\p{scx=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Hebr}\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}])\p{L}[\p{M}\u200c-\u200d]*)+/u;
/** A flag, or one sign with its accents and whatever is joined to it. Firefox 115 has no `Intl.Segmenter`. */
const GRAPHEME = /\p{RI}{2}|.(?:[\p{M}\p{EMod}\u{e0020}-\u{e007f}]|\u200d.?)*/su;
const PIECE = new RegExp(`${SHAPED_WORD.source}|${GRAPHEME.source}`, "gsu");

/** How long to wait between two pieces of a line, in letters. Chinese and Japanese put no space after their stops. */
function pauseBetween(before: string, piece: string): number {
  if (/^(?:[.!?؟।]\s|[。！？])/.test(before + piece)) return PAUSES.stop;
  return /^(?:[,;:،؛]\s|[、，；：])/.test(before + piece) ? PAUSES.comma : 0;
}

interface Letter {
  element: HTMLElement;
  glyph: string;
  /** When it is due, in letters from the start. */
  due: number;
}

export class Typewriter {
  readonly element = el("p", "words");
  private readonly letters: Letter[] = [];
  private frame = 0;
  private hurried = false;

  constructor(
    spans: Span[],
    private readonly voice: Voice,
  ) {
    let due = 0;
    let before = "";
    for (const span of spans) {
      if (span.pause) due += PAUSES.pause;
      const styled = this.element.appendChild(el("span", styleOf(span)));
      for (const glyph of span.text.match(PIECE) ?? []) {
        due += pauseBetween(before, glyph);
        before = glyph;
        if (/^[\s\u2068\u2069]$/.test(glyph)) {
          styled.append(glyph);
        } else {
          const element = styled.appendChild(el("span", "untyped", glyph));
          element.style.setProperty("--n", String(this.letters.length));
          this.letters.push({ element, glyph, due });
        }
        due += SHAPED_WORD.test(glyph) ? glyph.length : 1;
      }
    }
  }

  get typing(): boolean {
    return this.letters.length > 0;
  }

  start(onFinish: () => void): void {
    let typed = 0;
    let then = performance.now();
    const tick = (now: number) => {
      const speed = this.voice.pace * preferences.speed * (this.hurried || isHolding() ? HURRIED : 1);
      typed += (Math.max(now - then, 0) / 1000) * speed;
      then = now;
      const count = this.letters.findIndex((letter) => letter.due > typed);
      const fresh = this.letters.splice(0, count < 0 ? this.letters.length : count);
      for (const letter of fresh) letter.element.classList.remove("untyped");
      if (fresh[0]) playBlip(this.voice, fresh[0].glyph);
      if (this.typing) this.frame = requestAnimationFrame(tick);
      else onFinish();
    };
    this.frame = requestAnimationFrame(tick);
  }

  hurry(): void {
    this.hurried = true;
  }

  stop(): void {
    cancelAnimationFrame(this.frame);
  }
}
