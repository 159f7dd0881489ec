/** The back room: a table for each game, with a regular at it. */
import { contentHash, text } from "../../core/content";
import { button, el, fill, find, icon, keyHint } from "../../core/dom";
import { onKey } from "../../core/input";
import { Memo } from "../../core/screen";
import { urlFor } from "../../core/urls";
import type { Send } from "../connection";
import type { GameListing, RegularView, RoomView } from "../messages";
import { emblem, roomPicture } from "../room-art";
import { Sitter } from "../sitter";
import { toolButton } from "../tool-button";
import { GameCard } from "./game-card";

/** Gives each game one of its own regulars, and a different one while there are enough. Short lists choose first. */
function regularsAtTables({ games, regulars }: RoomView): Map<GameListing, RegularView | undefined> {
  const seated = new Map<GameListing, RegularView | undefined>();
  for (const game of [...games].sort((a, b) => a.seats - b.seats || a.regulars.length - b.regulars.length)) {
    const players = game.regulars.map((id) => regulars.find((regular) => regular.id === id));
    seated.set(game, players.find((regular) => ![...seated.values()].includes(regular)) ?? players[0]);
  }
  return seated;
}

export class Room {
  private readonly root = find("#room");
  private readonly card: GameCard;
  private readonly drawn = new Memo();

  constructor(
    send: Send,
    private readonly openMenu: () => void,
  ) {
    this.card = new GameCard(send);
    onKey(
      (key) => this.root.hidden || this.root.querySelectorAll<HTMLElement>(".room-table")[Number(key) - 1]?.click(),
    );
  }

  show(room: RoomView): void {
    this.root.hidden = false;
    if (!this.drawn.changed(room, contentHash())) return;
    const seated = regularsAtTables(room);
    const exit = el("a", "plain", roomPicture("door", "icon"), el("span", "", text("tavern.exit")));
    fill(
      this.root,
      el(
        "header",
        "",
        Object.assign(exit, { href: urlFor("/") }),
        toolButton("menu", icon("menu"), this.openMenu, "M"),
      ),
      el("h1", "banner", el("span", "inked", room.name)),
      el("div", "room-tables", ...room.games.map((game, index) => this.table(room, game, index, seated.get(game)))),
    );
  }

  hide(): void {
    this.root.hidden = true;
  }

  private table(room: RoomView, game: GameListing, index: number, regular?: RegularView): HTMLElement {
    const sitter = new Sitter(index % 2 ? "left" : "right");
    if (regular) sitter.show(regular.look);
    const note =
      game.unfinished || game.unreadable
        ? el("small", "waits", text(game.unfinished ? "tavern.unfinished" : "tavern.unreadable"))
        : el("small", "", text(game.wins ? "tavern.wins" : "tavern.seats", { wins: game.wins, seats: game.seats }));
    const element = button(
      "room-table",
      () => this.card.open(room, game, regular),
      sitter.element,
      roomPicture("table", "furniture"),
      emblem(game.id),
      el("span", "table-paper table-sign", el("b", "", game.name), note, keyHint(String(index + 1))),
    );
    element.dataset.game = game.id;
    element.onpointerenter = element.onfocus = () => sitter.react("wave");
    return element;
  }
}
