/** The sheet that lies on a table while it waits for friends. */
import { text } from "../../core/content";
import { button, el, fill, icon } from "../../core/dom";
import { Memo } from "../../core/screen";
import { action, keyed } from "../../overlays/panel";
import type { Send } from "../connection";
import { nameForm } from "../dialogs/line-form";
import type { TableTexts, TableView } from "../messages";
import { emblem } from "../room-art";

export class Gathering {
  readonly element: HTMLElement;
  private readonly status = Object.assign(el("p", "aside"), { role: "status" });
  private readonly ways = el("div", "ways-on");
  private readonly drawn = new Memo();

  constructor(
    { game, code }: TableView,
    private readonly texts: TableTexts,
    player: string,
    private readonly send: Send,
  ) {
    const heading = el("div", "about", emblem(game), el("h2", "", texts.name), el("p", "", texts.blurb));
    this.element = el("div", "table-paper gathering", heading, nameForm(send, player), this.status, this.ways);
    this.element.dataset.code = code;
  }

  show({ seats, seat, host, code }: TableView): void {
    const empty = seats.filter(({ open }) => open).length;
    const [isHost, hostName] = [seat === host, seats[host]?.name ?? ""];
    if (!this.drawn.changed(empty, isHost, hostName)) return;
    const hostsNews = empty ? text("tavern.gathering", { seats: empty }) : text("tavern.gathered");
    this.status.textContent = isHost ? hostsNews : text("tavern.gathering.guest", { name: hostName });
    const invite = async () => {
      const { showLink } = await import("../../sharing/link-sheet");
      showLink(`/tavern/${code}`, this.texts.name, text("tavern.invite.about"));
    };
    const start = () => this.send({ type: "start" });
    const isAlone = empty === seats.length - 1;
    fill(
      this.ways,
      empty > 0 && keyed("link", action(isAlone ? "gold" : "shield", text("tavern.link"), invite)),
      isHost &&
        keyed(
          "start",
          isAlone
            ? button("plain", start, icon("play"), text("tavern.start"))
            : action("gold", text("tavern.start"), start),
        ),
    );
  }
}
