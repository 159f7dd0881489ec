/** The Spirit Kettle's dialog: mixing spirits, and the library of spells brewed so far. */

import { text } from "../core/content";
import { announce, button, el } from "../core/dom";
import { plain, styled } from "../core/markup";
import type { HeroView, KettleView } from "../core/messages";
import type { Send } from "../core/screen";
import { equipButton, itemCard } from "../overlays/items";
import { action, keyed, type Panel, tabs } from "../overlays/panel";
import { scrolling } from "../overlays/scrolling";
import { loadPuppet } from "../puppets/puppet";
import { playSound } from "../sound";
import { elementIds, elementRing, spiritIcon, spiritOf } from "./elements";

const MIX = { least: 2, most: 4 };

export class Kettle {
  private tab: "brew" | "library" = "brew";
  private mix: string[] = [];

  constructor(
    private readonly panel: Panel,
    private readonly send: Send,
  ) {}

  async show(kettle: KettleView, hero: HeroView): Promise<void> {
    if (!this.panel.isOpen) [this.tab, this.mix] = ["brew", []];
    const change = (tab: Kettle["tab"], mix = this.mix) => {
      [this.tab, this.mix] = [tab, mix];
      playSound("tap");
      this.show(kettle, hero);
    };
    const page =
      this.tab === "brew" ? await this.brewPage(kettle, (mix) => change("brew", mix)) : this.library(kettle, hero);
    const labels = { brew: text("kettle.mix"), library: text("kettle.library") };
    this.panel.show("kettle", kettle.name, this.panel.closeButton(), tabs(labels, this.tab, change), page);
  }

  private async brewPage(kettle: KettleView, setMix: (mix: string[]) => void): Promise<HTMLElement> {
    const { mix } = this;
    const jars = elementIds().map((spirit) => {
      const left = (kettle.spirits[spirit] ?? 0) - mix.filter((each) => each === spirit).length;
      const jar = button("plain jar", () => setMix([...mix, spirit]), spiritIcon(spirit), el("b", "", String(left)));
      return Object.assign(keyed(spirit, jar), { disabled: left < 1 || mix.length === MIX.most });
    });
    const cups = Array.from({ length: MIX.most }, (_, index) => {
      const spirit = mix[index];
      if (!spirit) return el("div", "well");
      const cup = button("well", () => setMix(mix.filter((_, other) => other !== index)), spiritIcon(spirit));
      return Object.assign(cup, { ariaLabel: text("kettle.remove", { spirit: spiritOf(spirit).name }) });
    });
    const brew = () => this.send({ type: "brew", mix }) && setMix([]);
    const boil = Object.assign(action("gold", text("kettle.brew"), brew), { disabled: mix.length < MIX.least });
    const puppet = kettle.look && (await loadPuppet(kettle.look));
    puppet?.setAlive(true);
    puppet?.setFace(mix.length >= MIX.least ? "happy" : kettle.failed && !mix.length ? "cross" : "idle");
    return el(
      "div",
      "hob",
      el("div", "pot", el("div", "fitting", puppet?.element), elementRing()),
      el("p", "card", styled(this.remark(kettle))),
      el("div", "cups", ...cups),
      el("div", "jars", ...jars),
      keyed("brew", boil),
    );
  }

  private remark({ failed, hint, greeting, spirits, needs = 0 }: KettleView): string {
    if (!failed) return Object.keys(spirits).length ? greeting : text("kettle.empty");
    const remark = `${text(`kettle.${failed}`, { level: needs })} ${hint ?? ""}`;
    if (!this.mix.length) announce(plain(remark));
    return remark;
  }

  private library({ library, unmade }: KettleView, hero: HeroView): HTMLElement {
    const cards = library.map(({ item, mix }) => {
      const equip = equipButton(item, hero, this.send);
      return itemCard(item, hero, el("span", "recipe", ...mix.map(spiritIcon)), equip && keyed(item.id, equip));
    });
    const rest = unmade > 0 && el("p", "aside", text("kettle.unmade", { count: unmade }));
    return scrolling("cards library", ...cards, rest);
  }
}
