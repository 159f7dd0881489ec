/** The scene screen: lines, the ways to answer them, and stage directions. */

import { contentHash, text, textWidth } from "../core/content";
import { announce, button, el, fill, find, icon, keyHint } from "../core/dom";
import { isGoKey, onKey, onPress } from "../core/input";
import { drawSpans, parseMarkup, plain, plainText, splitSpans } from "../core/markup";
import type {
  Command,
  Exited,
  Gestured,
  LineView,
  LockedChoiceView,
  Paused,
  Placed,
  QuestView,
  SceneView,
  View,
} from "../core/messages";
import { animate, wait } from "../core/motion";
import { Memo, type Send } from "../core/screen";
import { GESTURES } from "../puppets/gestures";
import { playSound } from "../sound";
import { ATTACKS, type AttackButtons } from "../stage/attack-buttons";
import { Particles } from "../stage/particles";
import type { Stage } from "../stage/stage";
import { bubble } from "./bubble";
import { Credits } from "./credits";
import { drawLetter } from "./letter";
import { SceneJournal } from "./scene-journal";
import { Typewriter } from "./typewriter";

export class Story {
  private readonly theatre = find("#theatre");
  private readonly root = find("#story");
  private readonly speech = find("#speech");
  private readonly readOn = find<HTMLButtonElement>("#read-on");
  private readonly arrows = find("#arrows");
  private readonly choices = find("#choices");
  private readonly letter = find<HTMLFormElement>("#letter");
  private readonly credits = new Credits(() => this.answer({ type: "continue" }));
  private readonly journal = new SceneJournal(() => this.answer({ type: "continue" }));
  private readonly spoken = new Memo();
  private readonly written = new Memo();
  private readonly particles: Particles;
  private typewriter?: Typewriter;
  private scene?: SceneView | null;
  private quest?: QuestView;
  /** A press that began on an unfinished line only hurries it, however long it is held. */
  private pressedEarly = false;

  constructor(
    private readonly stage: Stage,
    private readonly attackButtons: AttackButtons,
    private readonly send: Send,
  ) {
    this.particles = new Particles(stage.air);
    this.letter.after(this.credits.element);
    this.arrows.after(this.journal.button);
    this.readOn.onclick = () => this.goOn();
    onKey((key, event) => this.handleKey(key, event));
    onPress(() => {
      this.pressedEarly = this.typewriter?.typing ?? true;
      this.typewriter?.hurry();
    });
  }

  show({ scene, hero, overlay, bag }: View): void {
    this.quest = bag?.journal?.quests[scene?.journal ?? ""];
    this.scene = overlay || scene?.letter || scene?.credits ? undefined : scene;
    this.credits.show(scene?.credits);
    this.showLetter(Boolean(scene?.letter));
    if (this.written.changed(scene?.letter, contentHash())) {
      if (scene?.letter) drawLetter(this.letter, scene.letter, hero.name, this.send);
      else fill(this.letter);
    }
    if (this.spoken.changed(scene?.line, this.stage.cover.hidesStage)) {
      this.clearSpeech();
      if (scene?.line) this.say(scene.line);
    }
    this.showAnswers();
  }

  /** Clears the words and the buttons while something is being acted out. */
  hideDialogue(): void {
    this.scene = undefined;
    this.showLetter(false);
    this.credits.show();
    this.spoken.forget();
    this.clearSpeech();
    this.showAnswers();
  }

  async perform(event: Placed | Exited | Gestured | Paused, signal: AbortSignal): Promise<void> {
    if (event.type === "paused") return wait(event.ms, signal);
    const { done } = await this.begin(event, signal);
    if (!event.together) await done;
  }

  /** Starts a stage direction. Resolves once it is under way, which may first need art. */
  private async begin(event: Placed | Exited | Gestured, signal: AbortSignal): Promise<{ done?: Promise<void> }> {
    if (event.type === "gestured") return { done: this.stage.actor(event.id)?.play(GESTURES[event.gesture], signal) };
    const gait = event.gait ?? "walk";
    if (event.type === "exited") {
      const actor = this.stage.release(event.id);
      if (!actor || event.wing) return { done: event.wing ? actor?.leave(event.wing, gait, signal) : undefined };
      this.particles.flash("puff", { x: actor.view.x, y: 100 });
      return {
        done: animate(actor.element, { opacity: [1, 0] }, { duration: 200 }, signal).then(() => actor.element.remove()),
      };
    }
    const before = this.stage.actor(event.id)?.element.getBoundingClientRect();
    const actor = await this.stage.place(event.id, event.actor);
    const from = event.wing ?? before;
    return { done: from && actor.arrive(from, gait, signal) };
  }

  private showLetter(held: boolean): void {
    this.letter.hidden = !held;
    this.theatre.classList.toggle("reading", held);
  }

  private say(line: LineView): void {
    const words = plainText(line.spans);
    const hidden = this.stage.cover.hidesStage;
    this.typewriter = new Typewriter(line.spans, line.voice);
    this.speech.append(
      bubble({
        words: this.typewriter.element,
        letters: textWidth(words),
        name: line.name,
        speaker: hidden ? undefined : this.stage.actor(line.actor),
        company: hidden ? [] : this.stage.everyone(),
      }),
    );
    announce(line.name ? text("says", { name: line.name, words }) : words);
    this.typewriter.start(() => this.showAnswers());
  }

  private clearSpeech(): void {
    this.typewriter?.stop();
    this.typewriter = undefined;
    fill(this.speech);
  }

  /** Shows the arrows, choices and attack buttons, once the line has been typed. */
  private showAnswers(): void {
    const typing = this.typewriter?.typing ?? false;
    const { arrows = [], choices = [], locked = [], moves } = (!typing && this.scene) || {};
    const answerable = Boolean(this.scene?.arrows || this.scene?.choices || this.scene?.moves);
    const journalMode = answerable || this.scene?.line ? "at-hand" : "open";
    this.journal.show(this.scene?.journal ? journalMode : "away", this.quest);
    this.readOn.hidden = answerable || !this.scene;
    this.readOn.ariaLabel = text("continue");
    this.speech.classList.toggle("finished", !typing && !answerable);
    this.root.classList.toggle("crowded", choices.length + locked.length + Number(arrows.length > 0) > 4);
    if (arrows.length) this.root.dataset.arrows = arrows.join(" ");
    else delete this.root.dataset.arrows;

    fill(
      this.arrows,
      ...arrows.map((direction) => {
        const arrow = button(
          `chunky gold arrow ${direction}`,
          () => this.answer({ type: "go", direction }),
          icon("arrow"),
        );
        return Object.assign(arrow, { ariaLabel: text(`go.${direction}`) });
      }),
    );
    fill(
      this.choices,
      ...choices.map((words, index) =>
        button(
          "plain choice",
          () => this.answer({ type: "choose", index }),
          choiceLabel(words),
          keyHint(String(this.firstChoiceKey + index)),
        ),
      ),
    );
    const open = [...this.choices.children];
    for (const choice of locked) this.choices.insertBefore(lockedChoice(choice), open[choice.before] ?? null);
    if (moves) this.attackButtons.offer(moves, () => this.hideDialogue());
    else this.attackButtons.hide();
  }

  /** The number key of the first choice, which follows those of any attack buttons. */
  private get firstChoiceKey(): number {
    return 1 + (this.scene?.moves ? ATTACKS.length : 0);
  }

  private answer(command: Command): void {
    if (!this.send(command)) return;
    playSound("tap");
    this.hideDialogue();
  }

  private goOn(): void {
    if (this.typewriter?.typing) this.typewriter.hurry();
    else if (!this.pressedEarly && this.send({ type: "continue" })) playSound("tap");
    this.pressedEarly = false;
  }

  private handleKey(key: string, event: KeyboardEvent): void {
    if (document.body.dataset.screen !== "story") return;
    const elsewhere = event.target instanceof HTMLButtonElement && event.target !== this.readOn;
    if (isGoKey(event) && !elsewhere) {
      event.preventDefault();
      if (!this.letter.hidden) this.letter.requestSubmit();
      else if (!this.credits.element.hidden) this.answer({ type: "continue" });
      else if (!this.readOn.hidden) this.goOn();
    } else if (key === "j") {
      if (!this.journal.button.hidden) this.journal.button.click();
    } else if (key.startsWith("arrow")) {
      this.arrows.querySelector<HTMLElement>(`.${key.slice(5)}`)?.click();
    } else {
      this.choices.querySelectorAll<HTMLElement>(":not(.locked).choice")[Number(key) - this.firstChoiceKey]?.click();
    }
  }
}

/** It can still take the focus, so that a screen reader says why it is shut. */
function lockedChoice({ text, why }: LockedChoiceView): HTMLElement {
  const shut = button("plain choice locked", () => announce(plain(why)), icon("lock"), choiceLabel(`${text}\n${why}`));
  return Object.assign(shut, { ariaDisabled: "true" });
}

/** A choice's words, with any further lines as small print under the first. */
function choiceLabel(words: string): HTMLElement {
  const [first = "", ...smallPrint] = splitSpans(parseMarkup(words), "\n").map(drawSpans);
  return el("span", "", first, ...smallPrint.map((line) => el("small", "", line)));
}
