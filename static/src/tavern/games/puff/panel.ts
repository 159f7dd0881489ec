/** What lies beside the board while a go is planned: a figure's card, and the buttons that commit. */

import { button, el, keyHint } from "../../../core/dom";
import type { PuffAim, PuffAttackCard, PuffFigure, PuffOption, PuffView } from "./messages";
import { doll, figureName, kindOf, outfitOf, type PuffHost, stamina, stat } from "./parts";
import type { Plan } from "./plan";

interface PlannedAttack {
  figure: PuffFigure;
  option: PuffOption;
  target: PuffFigure;
  aim: PuffAim;
}

/** `onReplan` is called when one of its buttons has changed the plan. */
export function planPanel(host: PuffHost, plan: Plan, onReplan: () => void): HTMLElement[] {
  const { view, figure, option, target, inspected, staying } = plan;
  if (inspected) return [figureCard(host, view, inspected), attackList(host, view, inspected)];
  if (!figure || !staying) return [];
  if (target && option) {
    const attacks = kindOf(view, figure).attacks.map((attack, index) => {
      const aim = plan.aims.find((each) => each.attack === attack.id);
      const element = aim
        ? attackButton(host, { figure, option, target, aim }, attack)
        : elsewhereButton(host, plan, attack, onReplan);
      return withKey(element, String(index + 1));
    });
    return [figureCard(host, view, target, plan.aims[0]), el("div", "orders", ...attacks)];
  }
  const order = option ? moveButton(host, figure, option, "walk") : moveButton(host, figure, staying, "rest");
  return [figureCard(host, view, figure), el("div", "orders", attackList(host, view, figure), withKey(order, "1"))];
}

/** With an `aim` at the figure, its defence is the one that the attack would meet. */
function figureCard(host: PuffHost, view: PuffView, figure: PuffFigure, aim?: PuffAim): HTMLElement {
  const kind = kindOf(view, figure);
  const standing = [aim?.guarded && host.word("guarded"), aim?.surrounded && host.word("surrounded")].filter(Boolean);
  const stats = el(
    "p",
    "numbers",
    stat(host, "health", String(figure.health)),
    stat(host, "puff", stamina(figure.stamina), `/${figure.most_stamina}`),
    !aim && stat(host, "rank", String(kind.rank)),
    stat(host, "defence", String(aim?.defence ?? kind.defence)),
    stat(host, "protection", String(outfitOf(kind, figure.gear)?.protection)),
    !aim && stat(host, "speed", String(kind.speed)),
  );
  const note = standing.length
    ? el("p", "standing", standing.join(", "))
    : el("p", "trait", host.word(`trait-${kind.id}`));
  const model = doll(host, figure.kind, figure.gear, figure.stamina < 0);
  return el("div", "figure-card table-paper", model, el("h2", "", figureName(host, figure)), note, stats);
}

const describe = (host: PuffHost, { id, nearest, farthest, strikes, winds }: PuffAttackCard) =>
  host.word(`does-${id}`, { nearest, farthest, strikes, winds });

function attackList(host: PuffHost, view: PuffView, figure: PuffFigure): HTMLElement {
  const kind = kindOf(view, figure);
  const added = (outfitOf(kind, figure.gear)?.damage ?? 0) - (kind.attacks[0]?.damage ?? 0);
  const items = kind.attacks.map((attack) =>
    el(
      "li",
      "",
      el("b", "", host.word(`attack-${attack.id}`)),
      stat(host, "damage", String(attack.damage + added)),
      stat(host, "puff", `−${attack.cost}`),
      el("span", "does", describe(host, attack)),
    ),
  );
  return el("ul", "attacks table-paper", ...items);
}

const change = (host: PuffHost, from: number, to: number) =>
  stat(host, "puff", stamina(from), el("i", "to"), stamina(to));

/** A screen reader is given a sentence in place of its icons and numbers. */
function orderButton(className: string, label: string, onPress: () => void, ...children: Element[]): HTMLButtonElement {
  for (const child of children) child.setAttribute("aria-hidden", "true");
  return button(`order plain ${className}`, onPress, el("span", "unseen", label), ...children);
}

function withKey(element: HTMLElement, key: string): HTMLElement {
  element.dataset.key = key;
  element.append(keyHint(key) ?? "");
  return element;
}

function moveButton(host: PuffHost, figure: PuffFigure, option: PuffOption, kind: "walk" | "rest"): HTMLElement {
  const [from, to] = [figure.stamina, option.stamina];
  const name = host.word(from === to ? "stay" : kind);
  const label = `${name}. ${host.word("puff-change", { from, to })}`;
  const go = () => host.send({ type: "go", figure: figure.id, to: option.to });
  return orderButton(kind, label, go, el("b", "order-name", name), change(host, from, to));
}

/** For an attack that cannot be made from the planned square. It plans one that would do, if there is any. */
function elsewhereButton(host: PuffHost, plan: Plan, attack: PuffAttackCard, onReplan: () => void): HTMLElement {
  const square = plan.squareFor(attack.id);
  const name = host.word(`attack-${attack.id}`);
  const why = host.word(square === undefined ? "unavailable" : "elsewhere");
  const replan = () => {
    if (square !== undefined) plan.pickSquare(square);
    onReplan();
  };
  const element = orderButton(
    "elsewhere",
    `${name}. ${why}`,
    replan,
    el("b", "order-name", name),
    el("span", "does", why),
  );
  return Object.assign(element, { disabled: square === undefined });
}

function attackButton(
  host: PuffHost,
  { figure, option, target, aim }: PlannedAttack,
  attack: PuffAttackCard,
): HTMLElement {
  const name = host.word(`attack-${attack.id}`);
  const does = describe(host, attack);
  const { percent, damage, dice, defence } = aim;
  const label = [
    host.word("aim", { attack: name, target: figureName(host, target), percent, damage, does, dice, defence }),
    host.word("puff-change", { from: figure.stamina, to: aim.stamina }),
  ];
  return orderButton(
    "attack",
    label.join(" "),
    () => host.send({ type: "go", figure: figure.id, to: option.to, attack: aim.attack, target: aim.target }),
    el("b", "order-name", name, el("span", "", host.word("percent", { percent }))),
    el(
      "span",
      "numbers",
      stat(host, "rank", el("span", aim.stamina < 0 ? "in-debt" : "", String(dice))),
      stat(host, "damage", String(damage)),
      change(host, figure.stamina, aim.stamina),
    ),
    el("span", "does", does),
  );
}
