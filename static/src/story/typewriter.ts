/** Types a line out by grapheme. Every letter is laid out first, so no word jumps and the bubble never grows. */
import { el } from "../core/dom";
import { isHolding } from "../core/input";
import type { Span, Voice } from "../core/messages";
import { preferences } from "../core/preferences";
import { playBlip } from "../sound";

const HURRIED = 7;
/** The lengths of pauses, in letters. */
const PAUSES = { pause: 14, stop: 7, comma: 3 };
const segmenter = new Intl.Segmenter();
/** Chinese and Japanese have no spaces, so a line may break before any of their signs, unless a bracket just opened. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}「『（《【]/u;
const OPENING = /[\p{Ps}\p{Pi}]/u;
const BREAKING_SPACE = /^[^\S\u00a0\u202f]+$/;

interface Letter {
  element: HTMLElement;
  glyph: string;
  /** When it is due, in letters from the start. */
  due: number;
}

export const plainText = (spans: Span[]) => spans.map((span) => span.text).join("");

export const styleOf = (span: Span) => (span.styles ?? []).map((style) => `as-${style}`).join(" ");

export class Typewriter {
  readonly element = el("p", "words");
  private readonly letters: Letter[] = [];
  private frame = 0;
  private hurried = false;

  constructor(
    spans: Span[],
    private readonly voice: Voice,
  ) {
    this.element.dir = "auto";
    let word: HTMLElement | undefined;
    let due = 0;
    for (const span of spans) {
      if (span.pause) due += PAUSES.pause;
      for (const { segment: glyph } of segmenter.segment(span.text)) {
        const before = this.letters.at(-1)?.glyph ?? "";
        if (BREAKING_SPACE.test(glyph)) {
          due += /[.!?]/.test(before) ? PAUSES.stop : /[,;:]/.test(before) ? PAUSES.comma : 1;
          this.element.append(" ");
          word = undefined;
          continue;
        }
        if (UNSPACED.test(glyph) && !OPENING.test(before)) {
          due += /[。！？]/.test(before) ? PAUSES.stop : /[、，；：]/.test(before) ? PAUSES.comma : 1;
          word = undefined;
        }
        word ??= this.element.appendChild(el("span", "word"));
        const element = word.appendChild(el("span", `untyped ${styleOf(span)}`, glyph));
        element.style.setProperty("--n", String(this.letters.length));
        this.letters.push({ element, glyph, due: due++ });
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
