/** The last turn as a sum for each player, which stays on the table while the next card is chosen. */
import { el } from "../../../core/dom";
import { faithOf, reasonsFor, tellOutcome, tellVerdict, whatDid } from "./explaining";
import type { AmbitionOutcome, AmbitionTurn, AmbitionView } from "./messages";
import { type AmbitionHost, colourOf, face, namesOf, redraw, signed, spokenAs, toneOf } from "./parts";

export class Report {
  readonly element = el("ul", "report table-paper");

  constructor(private readonly host: AmbitionHost) {
    this.element.ariaLabel = host.word("report");
  }

  show({ last, racers }: AmbitionView): void {
    const homeOn = racers.map(({ home_on }) => home_on);
    redraw(this.host, this.element, [last, homeOn], () =>
      homeOn.map((turn, seat) => {
        const outcome = last?.outcomes.find((each) => each.seat === seat);
        return last && outcome ? this.sum(last, outcome) : this.idle(seat, turn);
      }),
    );
  }

  private row(seat: number, ...parts: Node[]): HTMLElement {
    return el("li", seat === this.host.seat ? "mine" : "", face(this.host, seat), ...parts);
  }

  private idle(seat: number, homeOn?: number | null): HTMLElement {
    const { host } = this;
    const words = homeOn ? host.word("reckoning.home", { turn: homeOn }) : host.word("report.none");
    return this.row(seat, el("bdi", "unseen", namesOf(host, seat)), el("span", "idle", words));
  }

  private sum(turn: AmbitionTurn, outcome: AmbitionOutcome): HTMLElement {
    const { host } = this;
    const moved = outcome.end - outcome.start;
    const { target } = outcome.play;
    const faith = faithOf(turn, outcome.seat);
    const reasons = reasonsFor(host, turn, outcome).map(({ steps, picture, seat }) =>
      el("span", seat === undefined ? "" : colourOf(host, seat), host.picture(picture), signed(steps)),
    );
    const row = this.row(
      outcome.seat,
      el(
        "span",
        `did ${outcome.play.way}`,
        faith && host.picture(faith),
        whatDid(host, outcome),
        typeof target === "number" && face(host, target),
      ),
      el("span", "reasons", ...reasons),
      el("b", `total ${toneOf(moved)}`, signed(moved)),
    );
    const verdicts = turn.verdicts.filter(({ by }) => by === outcome.seat).map((each) => tellVerdict(host, each));
    return spokenAs(row, [tellOutcome(host, outcome), ...verdicts].join(" "));
  }
}
