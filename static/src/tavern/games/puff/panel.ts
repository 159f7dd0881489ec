/** What lies beside the board while a go is planned: a figure's card, and the buttons that commit. */

import { button, type Child, el, keyHint } from "../../../core/dom";
import type { PuffAim, PuffAttackCard, PuffFigure, PuffOption, PuffView } from "./messages";
import { doll, figureName, kindOf, outfitOf, type PuffHost, stamina, stat } from "./parts";
import type { Plan } from "./plan";

export function planPanel(host: PuffHost, plan: Plan): HTMLElement[] {
  const { view, figure, option, target, inspected, staying } = plan;
  if (inspected) return [figureCard(host, view, inspected), attackList(host, view, inspected)];
  if (!figure || !staying) return [];
  if (target && option) {
    const attacks = kindOf(view, figure).attacks.map((attack, index) =>
      attackButton(host, plan, option, attack, index),
    );
    return [figureCard(host, view, target, plan.aims[0]), el("div", "orders", ...attacks)];
  }
  const order = option ? moveButton(host, figure, option, "walk") : moveButton(host, figure, staying, "rest");
  return [figureCard(host, view, figure), el("div", "orders", attackList(host, view, figure), order)];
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

function order(className: string, key: string, label: string, onPress: () => void, ...children: Child[]) {
  const element = button(`order ${className}`, onPress, ...children, keyHint(key));
  element.dataset.key = key;
  element.setAttribute("aria-label", label);
  return element;
}

function moveButton(host: PuffHost, figure: PuffFigure, option: PuffOption, name: "walk" | "rest"): HTMLElement {
  const [from, to] = [figure.stamina, option.stamina];
  const label = `${host.word(name)}. ${host.word("puff-change", { from, to })}`;
  const go = () => host.send({ type: "go", figure: figure.id, to: option.to });
  return order(`plain ${name}`, "1", label, go, el("b", "order-name", host.word(name)), change(host, from, to));
}

function attackButton(host: PuffHost, plan: Plan, option: PuffOption, attack: PuffAttackCard, index: number) {
  const { figure, target } = plan;
  const aim = plan.aims.find((each) => each.attack === attack.id);
  const [name, key] = [host.word(`attack-${attack.id}`), String(index + 1)];
  const does = describe(host, attack);
  if (!aim || !figure || !target) {
    const why = host.word("unavailable");
    const unavailable = order(
      "plain",
      key,
      `${name}. ${why}`,
      () => {},
      el("b", "order-name", name),
      el("span", "does", why),
    );
    return Object.assign(unavailable, { disabled: true });
  }
  const { percent, damage, dice, defence } = aim;
  const label = [
    host.word("aim", { attack: name, target: figureName(host, target), percent, damage, does, dice, defence }),
    host.word("puff-change", { from: figure.stamina, to: aim.stamina }),
  ];
  return order(
    "plain attack",
    key,
    label.join(" "),
    () => host.send({ type: "go", figure: figure.id, to: option.to, attack: aim.attack, target: aim.target }),
    el("b", "order-name", name, el("span", "odds", host.word("percent", { percent }))),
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
