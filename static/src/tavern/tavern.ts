/** Moves the player between the room and a table, and hands each answer of the server to the one that is showing. */
import { artPath, text } from "../core/content";
import { find } from "../core/dom";
import { ignorePointersBriefly } from "../core/input";
import { urlFor } from "../core/urls";
import { notices } from "../hud/notices";
import { retryDelay } from "../network/socket";
import { playSound, playTune } from "../sound";
import { loadBackdrop } from "../stage/backdrop";
import { isOnline, type Send, TavernConnection } from "./connection";
import { TavernMenu } from "./dialogs/menu";
import type { RoomView, TableView, TavernAnswer, TavernStart } from "./messages";
import { Room } from "./room/room";
import { roomPictureUrl } from "./room-art";
import { TableScreen } from "./table/table-screen";

/** Refusals after which it is no use asking for the seat again. */
const NO_SEAT: TavernAnswer["refused"][] = ["no-table", "table-full", "table-begun", "table-unreadable"];

export class Tavern {
  private readonly connection: TavernConnection;
  private readonly menu: TavernMenu;
  private readonly roomScreen: Room;
  private room: RoomView;
  private table?: TableScreen;
  /** The table that the player is at, or on the way to. */
  private code?: string | null;
  /** Frames that overtook the answer which seats the player. */
  private early: TableView[] = [];

  constructor({ room, code, transports }: TavernStart) {
    this.room = room;
    this.code = code;
    this.menu = new TavernMenu(
      this.send,
      () => this.room,
      () => this.table?.latest,
      () => this.getUp(),
    );
    this.roomScreen = new Room(this.send, () => this.menu.open());
    this.connection = new TavernConnection(transports, {
      onConnect: () => this.catchUp(),
      onUnseated: () => this.code && this.getUp(),
      onTable: (table) => this.receive(table),
    });
    document.addEventListener("visibilitychange", () => document.hidden || this.code || !isOnline() || this.catchUp());
    this.paint();
    if (!code) this.showRoom();
  }

  private readonly send: Send = async (command) => {
    const answer = await this.connection.send(command);
    if (answer?.room) this.room = answer.room;
    if (command.type === "rename" && answer && !answer.refused) this.room = { ...this.room, player: command.name };
    const { table, refused } = answer ?? {};
    if (table) this.showTable(table);
    else if (NO_SEAT.includes(refused)) this.getUp();
    else if (!this.code) this.showRoom();
    return Boolean(answer && !refused);
  };

  private receive(frame: TableView): void {
    if (frame.code === this.table?.latest.code) this.table.receive(frame);
    else this.early.push(frame);
  }

  /** Asks for the true state, and keeps asking for a seat that could not be taken. */
  private async catchUp(): Promise<void> {
    const { code } = this;
    if (await this.send(code ? { type: "join", code } : { type: "room" })) return;
    setTimeout(() => code && code === this.code && isOnline() && this.catchUp(), retryDelay());
  }

  private async paint(): Promise<void> {
    playTune(this.room.tune, "map");
    const { style } = document.body;
    style.setProperty("--grain", `url("${roomPictureUrl("grain")}")`);
    const { behind, trim } = await loadBackdrop(artPath(`stages/${this.room.stage}`));
    find("#backdrop").replaceChildren(behind);
    for (const [name, value] of Object.entries(trim)) style.setProperty(name, value);
  }

  private showRoom(): void {
    this.roomScreen.show(this.room);
    document.body.dataset.screen = "room";
    document.body.ariaBusy = "false";
  }

  private showTable(view: TableView): void {
    if (this.table?.latest.code === view.code) {
      this.table.receive(view);
      return;
    }
    this.goTo(view.code);
    this.roomScreen.hide();
    playSound(this.room.sounds?.sit ?? "tap");
    this.table = new TableScreen(view, {
      room: this.room,
      send: this.send,
      openMenu: () => this.menu.open(),
      getUp: () => this.getUp(),
      onUnloadable: () => {
        notices.toast(text("refused.unreachable"));
        this.getUp();
      },
    });
    for (const frame of this.early.splice(0)) if (frame.code === view.code) this.table.receive(frame);
    document.body.dataset.screen = "table";
  }

  /** Goes back to the room. The seat is kept. */
  private getUp(): void {
    this.goTo(null);
    playTune(this.room.tune, "map");
    this.showRoom();
    this.send({ type: "room" });
  }

  private goTo(code: string | null): void {
    this.code = code;
    history.replaceState(history.state, "", urlFor(code ? `/tavern/${code}` : "/tavern"));
    this.connection.setSeated(code !== null);
    this.closeTable();
    ignorePointersBriefly();
  }

  private closeTable(): void {
    this.table?.close();
    this.table = undefined;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }
}
