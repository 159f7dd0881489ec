/** Plays a riddle on the ordinary combat screen, and opens its cards before and after. */
import { Combat } from "../combat/combat";
import { pastRounds } from "../combat/history";
import { text } from "../core/content";
import { find } from "../core/dom";
import { ignorePointersBriefly, onPress } from "../core/input";
import type { Attack, Command, RiddleView } from "../core/messages";
import { wait } from "../core/motion";
import { urlFor } from "../core/urls";
import { notices } from "../hud/notices";
import { post } from "../network/post";
import { playSound, playTune } from "../sound";
import { AttackButtons } from "../stage/attack-buttons";
import { Stage } from "../stage/stage";
import { Cards } from "./cards";
import { Notes } from "./notes";

const RETRY_MS = 1500;

const picksIn = ({ history }: RiddleView): Attack[] => pastRounds(history).map(({ hero }) => hero);

export class RiddlePlayer {
  private readonly stage = new Stage(find("#stage"));
  private readonly notes = new Notes(find("#notes"), find("#clue"));
  private readonly cards = new Cards({ begin: () => this.begin(), practise: () => this.practise([]) });
  private readonly combat: Combat;
  private cut = new AbortController();
  private busy = false;

  constructor(private view: RiddleView) {
    const send = (command: Command) => command.type === "pick" && this.pick(command.attack);
    this.combat = new Combat(this.stage, new AttackButtons(find("#moves"), send), send);
    onPress(() => this.cut.abort());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.cut.abort() : this.catchUp()));
    // The server keeps no practice, so its picks wait out a reload in the tab's history.
    const { day, picks } = history.state ?? {};
    this.run(async () => {
      const resumed = day === view.day && (await post<RiddleView>("/daily/practise", { day, picks }));
      await this.present(resumed || view);
      if (!resumed && view.state === "playing" && view.day < view.today) notices.toast(text("daily.yesterday"));
    });
  }

  /** Runs one job at a time, and tells whether this one could start. */
  private run(job: () => Promise<void>): boolean {
    if (this.busy) return false;
    this.setBusy(true);
    this.retrying(job).then(() => this.setBusy(false));
    return true;
  }

  private async retrying(job: () => Promise<void>): Promise<void> {
    try {
      await job();
    } catch (error) {
      // Most likely some art could not be fetched.
      console.warn(error);
      await wait(RETRY_MS);
      await this.retrying(() => this.present(this.view));
    }
  }

  private setBusy(busy: boolean): void {
    this.busy = busy;
    document.body.ariaBusy = String(busy);
  }

  private begin(): void {
    this.run(async () => {
      const answer = await post<RiddleView>("/daily/begin", { day: this.view.day });
      // Midnight came while the card was open.
      if (answer?.practice) location.assign(urlFor("/daily"));
      else if (answer) await this.present(answer, !answer.history);
    });
  }

  private practise(picks: Attack[]): boolean {
    return this.ask("practise", { picks });
  }

  private pick(attack: Attack): boolean {
    ignorePointersBriefly();
    const { practice, step } = this.view;
    return practice
      ? this.practise([...picksIn(this.view), attack])
      : this.ask("pick", { round: step.frame.fight.round, attack });
  }

  private ask(action: string, body: object): boolean {
    return this.run(async () => {
      const answer = await post<RiddleView>(`/daily/${action}`, { day: this.view.day, ...body });
      if (answer?.stale) notices.toast(text("refused.stale"));
      // With no answer, showing the old view again takes back the press.
      await this.present(answer ?? this.view, Boolean(answer && !answer.stale));
    });
  }

  /** Shows what another tab or device has played meanwhile, or that a new day has come. */
  private catchUp(): void {
    if (this.view.practice) return;
    this.run(async () => {
      const answer = await post<RiddleView>("/daily/look", { day: this.view.day }, () => {});
      if (answer?.practice) location.assign(urlFor("/daily"));
      else if (answer && JSON.stringify(answer) !== JSON.stringify(this.view)) await this.present(answer);
    });
  }

  private async present(view: RiddleView, animated = false): Promise<void> {
    this.view = view;
    const { frame, events } = view.step;
    const isPractising = view.practice && view.state === "playing";
    history.replaceState(isPractising ? { day: view.day, picks: picksIn(view) } : null, "");
    if (view.state === "playing") this.cards.close();
    if (!animated || !view.history) {
      this.stage.resetPoses();
      await Promise.all([this.combat.prepare(frame.stage, frame.fight), this.stage.show(frame.stage)]);
      playTune(frame.stage.tune, "fight");
      document.body.dataset.screen = "combat";
    }
    for (const event of animated && !document.hidden ? events : []) {
      this.cut = new AbortController();
      await this.combat.perform(event, this.cut.signal);
    }
    await this.stage.show(frame.stage);
    if (view.state !== "new") await this.combat.show(frame);
    this.notes.show(view);
    if (animated && view.result) playSound(view.result.score ? "victory" : "defeat");
    if (view.state !== "playing") await this.cards.show(view);
    document.body.dataset.round = String(frame.fight.round);
  }
}
