/** How a game ended, and what it paid. */
import { language, text } from "../../core/content";
import { button, el, gearIcon, icon } from "../../core/dom";
import { tally } from "../../overlays/overlays";
import { action, keyed, Panel } from "../../overlays/panel";
import { scrolling } from "../../overlays/scrolling";
import { newRosetteCard } from "../../rosettes/ribbon";
import type { TableResult, TableView } from "../messages";
import { roomPicture } from "../room-art";
import { portraitOf } from "../sitter";

interface Ways {
  again(): void;
  replay(): void;
  getUp(): void;
}

const panel = new Panel();

const listed = (names: string[]) => new Intl.ListFormat(language()).format(names);

export class ResultDialog {
  private readonly eager = Object.assign(el("p", "aside eager"), { role: "status" });

  constructor(private readonly ways: Ways) {}

  /** Says who has gone on to another game, without redrawing the rest. */
  showEager({ seats, seat }: TableView): void {
    const names = seats.filter(({ again }, index) => again && index !== seat).map(({ name }) => name);
    this.eager.textContent = names.length ? text("tavern.again.asked", { names: listed(names) }) : "";
  }

  async open(table: TableView, { winners, coins, items, rosettes }: TableResult, summary?: Node): Promise<void> {
    const won = winners.includes(table.seat);
    const names = winners.map((seat) => table.seats[seat]?.name ?? "");
    const faces = winners.map((seat) => el("span", `table-token seat-${seat}`, portraitOf(table.seats[seat]?.look)));
    const earned = await Promise.all(rosettes.map(newRosetteCard));
    const verdict = names.length ? text("tavern.winners", { names: listed(names) }) : text("tavern.nobody");
    const body = scrolling(
      "table-result",
      el("div", "winners", ...faces, el("p", "", verdict)),
      coins > 0 && tally("coin", text("victory.coins"), coins),
      ...items.map(({ art, name }) => el("p", "won-item", gearIcon(art), text("tavern.item", { item: name }))),
      ...earned,
      summary && el("div", `summary ${table.game}`, summary),
    );
    const replay = () => {
      panel.close();
      this.ways.replay();
    };
    const ways = el(
      "div",
      "ways-on",
      action("gold main", text("tavern.again"), this.ways.again),
      keyed("replay", button("plain", replay, icon("again"), text("replay"))),
      keyed("room", button("plain", this.ways.getUp, roomPicture("door", "icon"), text("tavern.get-up"))),
    );
    panel.show("table-result", text(won ? "victory" : "tavern.over"), panel.closeButton(), body, this.eager, ways);
  }
}
