/** The card that a table in the room opens: what the game is, who to play, and what can be won. */
import { text } from "../../core/content";
import { button, type Child, el, gearIcon, icon } from "../../core/dom";
import { notices } from "../../hud/notices";
import { action, keyed, Panel } from "../../overlays/panel";
import { scrolling } from "../../overlays/scrolling";
import { playSound } from "../../sound";
import type { Send } from "../connection";
import { showRules } from "../dialogs/rules";
import { loadTexts } from "../game-files";
import type { GameListing, RegularView, RoomView, TableTexts } from "../messages";
import { emblem } from "../room-art";
import { portraitOf } from "../sitter";

interface Choice {
  game: GameListing;
  texts: TableTexts;
  regulars: RegularView[];
  /** The regular who is asked first. */
  rival?: RegularView;
  seat: number;
}

function prizes({ wins, coins, prizes }: GameListing): Child[] {
  const next = prizes.find((prize) => prize.wins > wins);
  const left = next ? next.wins - wins : 0;
  return [
    coins > 0 && el("span", "", icon("coin"), text("tavern.prize.coins", { coins })),
    next && el("span", "", gearIcon(next.art), text("tavern.prize.item", { item: next.name, wins: left })),
  ];
}

export class GameCard {
  private readonly panel = new Panel();

  constructor(private readonly send: Send) {}

  async open(room: RoomView, game: GameListing, rival?: RegularView): Promise<void> {
    playSound("page");
    const texts = await loadTexts(game.id).catch(() => notices.toast(text("refused.unreachable")));
    const regulars = room.regulars.filter(({ id }) => game.regulars.includes(id));
    if (texts) this.draw({ game, texts, regulars, rival, seat: 0 });
  }

  private draw(choice: Choice): void {
    const { game, texts, rival, seat } = choice;
    const { id, unfinished } = game;
    const sit = (invite: boolean) => this.send({ type: "sit", game: id, invite, seat, regulars: rival && [rival.id] });
    const play = unfinished
      ? action("gold main", text("continue"), () => this.send({ type: "join", code: unfinished }))
      : action("gold main", text("tavern.sit"), () => sit(false));
    const about =
      game.unreadable && !unfinished ? el("p", "unreadable", text("tavern.unreadable.about")) : el("p", "", game.blurb);
    const body = scrolling(
      "game-card-body",
      el("div", "about", emblem(id), about, el("div", "prizes", ...prizes(game))),
      !unfinished && el("div", "company", this.sides(choice), ...this.rivals(choice)),
    );
    const ways = el(
      "div",
      "ways-on",
      play,
      keyed(
        "invite",
        button("plain", () => sit(true), icon("link"), text("tavern.invite")),
      ),
      keyed(
        "rules",
        button("plain", () => showRules(id, texts), icon("book"), text("tavern.rules")),
      ),
    );
    this.panel.show("table-card", game.name, this.panel.closeButton(), body, ways);
  }

  private option(key: string, className: string, chosen: boolean, next: Choice, ...children: Child[]): HTMLElement {
    const choose = () => {
      playSound("tap");
      this.draw(next);
    };
    return Object.assign(keyed(key, button(className, choose, ...children)), { ariaPressed: String(chosen) });
  }

  /** A game whose seats differ names them, in its words `seat-0`, `seat-1` and so on. */
  private sides(choice: Choice): Child {
    const names = Array.from({ length: choice.game.seats }, (_, seat) => choice.texts.words[`seat-${seat}`]);
    const options = names.map((name, seat) =>
      this.option(`seat-${seat}`, "plain tab", seat === choice.seat, { ...choice, seat }, name),
    );
    return names.every(Boolean) && el("div", "tabs", ...options);
  }

  private rivals(choice: Choice): Child[] {
    const options = choice.regulars.map((rival) => {
      const option = this.option(
        rival.id,
        "rival-choice",
        rival === choice.rival,
        { ...choice, rival },
        portraitOf(rival.look),
      );
      return Object.assign(option, { ariaLabel: `${rival.name}. ${rival.about}` });
    });
    return [
      Object.assign(el("div", "rivals", ...options), { role: "group", ariaLabel: text("tavern.regulars") }),
      choice.rival && el("p", "temperament", el("b", "", choice.rival.name), choice.rival.about),
    ];
  }
}
