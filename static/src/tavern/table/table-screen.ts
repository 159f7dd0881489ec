/** A table that the player sits at. It takes the server's frames in order: their events first, and then their view. */
import { text } from "../../core/content";
import { announce, el, fill, find, icon } from "../../core/dom";
import { onKey, onPress } from "../../core/input";
import { wait } from "../../core/motion";
import { Memo } from "../../core/screen";
import { Countdown } from "../../duels/countdown";
import { notices } from "../../hud/notices";
import { action } from "../../overlays/panel";
import { playSound, playTune } from "../../sound";
import { isOnline, type Send } from "../connection";
import { ResultDialog } from "../dialogs/result";
import { showRules } from "../dialogs/rules";
import { Talk } from "../dialogs/talk";
import { fetchJson, type GameFiles, loadGame } from "../game-files";
import type { Host } from "../host";
import type { RoomView, TableReplay, TableResult, TableView } from "../messages";
import { roomPicture } from "../room-art";
import { toolButton } from "../tool-button";
import { GameBoard, isSpoke } from "./game-board";
import { Gathering } from "./gathering";
import { Lessons } from "./lessons";
import { Replay } from "./replay";
import { TableSeat } from "./seat";

/** With more frames than this still to be shown, animations are skipped. */
const MOST_BEHIND = 3;
const CHEER_MS = 1800;

type Player = Pick<Host<unknown>, "isReplay" | "send" | "teach">;
const ONLOOKER: Player = { isReplay: false, send: () => false, teach() {} };

interface Surroundings {
  room: RoomView;
  send: Send;
  openMenu(): void;
  getUp(): void;
  /** The game's files could not be fetched. */
  onUnloadable(): void;
}

let current: TableScreen | undefined;
onPress(() => current?.hurry());
onKey((key, event) => current?.pressKey(key, event));
// A board may turn to fit only after the event.
addEventListener("resize", () => setTimeout(() => current?.placeLesson()));
document.addEventListener("visibilitychange", () => current?.hurry());

export class TableScreen {
  private readonly root = find("#table");
  private readonly top = el("div", "table-top");
  private readonly tools = el("div", "table-tools");
  private readonly countdown = new Countdown();
  private readonly seats: TableSeat[];
  private readonly talk: Talk;
  private readonly talkButton = toolButton("tavern.talk", roomPicture("chat", "icon"), () => this.openTalk(), "T");
  private readonly comeBack = action("gold come-back", text("tavern.come-back"), () =>
    this.around.send({ type: "join", code: this.latest.code }),
  );
  private readonly result: ResultDialog;
  private readonly queue: TableView[] = [];
  private readonly drawn = new Memo();
  private game?: GameFiles;
  private board?: GameBoard;
  private gathering?: Gathering;
  private lessons?: Lessons;
  private replay?: Replay;
  private shown?: TableView;
  private performing?: Promise<void>;
  private moving = false;
  private turnLength = { turn: 0, ms: 0 };

  constructor(
    public latest: TableView,
    private readonly around: Surroundings,
  ) {
    current = this;
    const { seats, seat: own } = latest;
    this.seats = seats.map((view, seat) => {
      const onSay = (words: string) =>
        this.talk.record({ seat, name: this.seats[seat]?.name ?? "", words, isChat: false });
      return new TableSeat(seat, (seat - own + seats.length) % seats.length, view, onSay);
    });
    this.talk = new Talk(latest, around.room.phrases, around.send);
    this.result = new ResultDialog({ again: () => this.playAgain(), replay: () => this.watch(), getUp: around.getUp });
    this.root.dataset.seats = String(seats.length);
    this.root.hidden = false;
    this.top.tabIndex = -1;
    const name = around.room.games.find(({ id }) => id === latest.game)?.name;
    const places = this.seats.map(({ element }) => element);
    fill(this.root, el("h1", "unseen", name), this.top, ...places, this.countdown.element, this.comeBack, this.tools);
    this.showSeats(latest);
    this.showTools();
    this.receive(latest);
  }

  receive(frame: TableView): void {
    if (frame.version < this.latest.version) return;
    this.announceChanges(this.latest, frame);
    this.latest = frame;
    for (const { seat, words } of this.talk.receive(frame)) {
      this.seats[seat]?.speak(words);
      if (seat !== frame.seat && !this.talk.isOpen) this.talkButton.classList.add("unread");
    }
    this.comeBack.hidden = frame.phase !== "playing" || !frame.seats[frame.seat]?.stand_in;
    this.runClock(frame);
    this.queue.push(frame);
    this.performing ??= this.performQueue().finally(() => {
      this.performing = undefined;
      this.showBusy();
    });
    this.showBusy();
  }

  close(): void {
    current = undefined;
    this.queue.length = 0;
    this.replay?.pause();
    this.board?.close();
    this.countdown.stop();
    this.root.hidden = true;
    for (const name of Object.keys(this.root.dataset)) delete this.root.dataset[name];
    fill(this.root);
  }

  hurry(): void {
    this.board?.hurry();
  }

  placeLesson(): void {
    this.lessons?.place();
  }

  pressKey(key: string, event: KeyboardEvent): void {
    // Otherwise the letter would be typed into the dialog that it opens.
    if (key === "h" || key === "t") event.preventDefault();
    if (key === "h") this.openRules();
    else if (key === "t") this.openTalk();
    else if (key !== "escape" || !this.lessons?.dismiss()) this.board?.pressKey(key, event);
  }

  private get isClosed(): boolean {
    return current !== this;
  }

  private showBusy(): void {
    if (!this.isClosed) document.body.ariaBusy = String(this.moving || this.performing !== undefined);
  }

  private async performQueue(): Promise<void> {
    try {
      this.game ??= await loadGame(this.latest.game);
    } catch (error) {
      console.warn(error);
      if (!this.isClosed) this.around.onUnloadable();
      return;
    }
    for (let frame = this.queue.shift(); frame; frame = this.queue.shift()) {
      await this.present(this.game, frame).catch(reportError);
    }
  }

  private async present(game: GameFiles, frame: TableView): Promise<void> {
    const before = this.shown;
    if (frame.phase === "gathering") this.showGathering(game, frame);
    else if (!this.replay) await this.showPlay(game, frame);
    if (this.isClosed) return;
    this.shown = frame;
    if (!this.replay) this.showSeats(frame);
    this.result.showEager(frame);
    Object.assign(this.root.dataset, { phase: frame.phase, turn: frame.turn, version: frame.version });
    if (frame.result && !before?.result) await this.finish(frame, frame.result, before !== undefined);
  }

  private showGathering(game: GameFiles, frame: TableView): void {
    if (!this.gathering) {
      this.gathering = new Gathering(frame, game.texts, this.around.room.player, this.around.send);
      fill(this.top, this.gathering.element);
    }
    this.gathering.show(frame);
  }

  private async showPlay(game: GameFiles, frame: TableView): Promise<void> {
    // A first view already has the moves that led to it.
    const events = this.board ? frame.events : frame.events.filter(isSpoke);
    // Whoever has just taken a seat may speak or move in these events.
    this.showSeats({ ...frame, waiting_for: (this.board ? this.shown : frame)?.waiting_for ?? [] });
    if (!this.board) this.begin(game).show(frame.view);
    await this.board?.perform(events, () => this.queue.length > MOST_BEHIND);
    const names = frame.seats.map(({ name }) => name);
    // Chat and presence bring frames too, which must not undo what the player has half chosen.
    if (this.drawn.changed(frame.view, names) || frame.events.length) this.board?.show(frame.view);
    this.placeLesson();
  }

  private begin(game: GameFiles): GameBoard {
    const lessons = new Lessons(this.root, game.texts, (lesson) =>
      this.around.send({ type: "learn", game: game.id, lesson }),
    );
    this.lessons = lessons;
    document.querySelector<HTMLDialogElement>('dialog[data-kind="link"]')?.close();
    playTune(this.around.room.tune, "scene");
    const board = this.openBoard(game, {
      isReplay: false,
      send: (move) => this.sendMove(move),
      teach: (lesson, element) => this.isClosed || this.latest.result || lessons.teach(lesson, element),
    });
    if (!document.querySelector("dialog[open]")) this.top.focus();
    return board;
  }

  private openBoard(game: GameFiles, player: Player): GameBoard {
    this.board?.close();
    this.board = new GameBoard(this.top, game, this.seats, { ...player, seat: this.latest.seat });
    return this.board;
  }

  private sendMove(move: unknown): boolean {
    if (this.moving || !this.shown || this.isClosed || !isOnline()) return false;
    this.moving = true;
    this.showBusy();
    this.lessons?.moveOn();
    this.around.send({ type: "move", turn: this.shown.turn, move }).then(async () => {
      await this.performing;
      this.moving = false;
      // The game expects a view after every move, whether or not it was accepted.
      if (!this.replay) this.board?.show(this.shown?.view);
      this.showBusy();
    });
    return true;
  }

  private showSeats({ seats, waiting_for }: TableView): void {
    for (const [index, view] of seats.entries()) this.seats[index]?.show(view, waiting_for.includes(index));
  }

  private announceChanges(before: TableView, frame: TableView): void {
    for (const [index, { name, open, away, regular }] of frame.seats.entries()) {
      const was = before.seats[index];
      if (was?.open && !open) playSound(this.around.room.sounds.sit ?? "tap");
      if (was?.open && !open) announce(text("tavern.joined", { name }));
      else if (was && was.regular !== regular) notices.toast(text("tavern.replaced", { name, other: was.name }));
      else if (away && !was?.away) announce(`${name}: ${text("tavern.away")}`);
    }
    const isAwaited = ({ waiting_for, seat }: TableView) => waiting_for.includes(seat);
    if (frame.invited && isAwaited(frame) && !isAwaited(before)) playSound("ding");
  }

  private runClock({ seconds_left, turn, waiting_for, seat }: TableView): void {
    this.countdown.stop();
    this.countdown.element.hidden = seconds_left == null;
    if (seconds_left == null) return;
    const ms = seconds_left * 1000;
    if (turn !== this.turnLength.turn || ms > this.turnLength.ms) this.turnLength = { turn, ms };
    this.countdown.run(performance.now() + ms, this.turnLength.ms, waiting_for.includes(seat));
  }

  private showTools(): void {
    const first = this.shown?.result
      ? toolButton("tavern.result", icon("trophy"), () => this.openResult())
      : toolButton("tavern.rules", icon("book"), () => this.openRules(), "H");
    const usual = [first, this.talkButton, toolButton("menu", icon("menu"), this.around.openMenu, "M")];
    fill(this.tools, ...(this.replay?.buttons ?? usual));
  }

  private openRules(): void {
    if (this.game) showRules(this.game.id, this.game.texts);
  }

  private openTalk(): void {
    this.talkButton.classList.remove("unread");
    this.talk.open();
  }

  private async finish({ seat }: TableView, { winners }: TableResult, isFresh: boolean): Promise<void> {
    if (this.board) this.board.element.inert = true;
    this.lessons?.hide();
    this.showTools();
    if (isFresh) {
      for (const [index, place] of this.seats.entries()) place.react(winners.includes(index) ? "cheer" : "shake");
      playSound(winners.includes(seat) ? "victory" : winners.length ? "defeat" : "draw");
      await wait(CHEER_MS);
    }
    await this.openResult();
  }

  private async openResult(): Promise<void> {
    const frame = this.shown;
    if (frame?.result && !this.isClosed) await this.result.open(frame, frame.result, this.board?.summary(frame.view));
  }

  private async playAgain(): Promise<void> {
    const { send } = this.around;
    if (!(await send({ type: "again" })) || this.isClosed || !this.latest.next) return;
    await send({ type: "join", code: this.latest.next });
  }

  private async watch(): Promise<void> {
    const { game, latest } = this;
    if (!game || !latest.result) return;
    const record = await fetchJson<TableReplay>(latest.result.replay).catch(() =>
      notices.toast(text("replay.trouble")),
    );
    if (!record || this.isClosed) return;
    this.replay = new Replay(record, this.openBoard(game, { ...ONLOOKER, isReplay: true }), this.seats, () =>
      this.stopWatching(game),
    );
    this.showTools();
    this.replay.buttons[1]?.focus();
  }

  private stopWatching(game: GameFiles): void {
    this.replay?.pause();
    this.replay = undefined;
    this.showSeats(this.latest);
    const board = this.openBoard(game, ONLOOKER);
    board.element.inert = true;
    board.show(this.latest.view);
    this.showTools();
    this.openResult();
  }
}
