/** Difficulty, volumes, language, the hero's look, and New Game. */

import {
  chooseLanguage,
  isTranslatedByModel,
  language,
  languages,
  offers,
  palettes,
  storyLanguages,
  type TextKey,
  text,
} from "../core/content";
import { button, el, icon } from "../core/dom";
import type { HeroView, SetDifficulty, View } from "../core/messages";
import type { Send } from "../core/screen";
import { urlFor } from "../core/urls";
import { copiedLink } from "../sharing/address";
import { playSound } from "../sound";
import { showComfortSettings } from "./comfort-settings";
import { heroPreview } from "./items";
import { menuLink } from "./menu-link";
import { action, keyed, Panel } from "./panel";
import { slider } from "./slider";

const DIFFICULTIES = ["story", "normal", "hard"] as const;

/** Silent mode mutes a page on an iPhone or iPad, and the page cannot tell. An iPad calls itself a Mac. */
const hasSilentMode = () => /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

const languageButton = (tag: string, onPress: () => void) =>
  Object.assign(button("plain tab", onPress, languages()[tag]), { lang: tag });

export class Menu {
  private readonly panel = new Panel().closedBy("m");
  private hero?: HeroView;
  private difficulty?: View["difficulty"];

  constructor(private readonly send: Send) {}

  async show({ hero, overlay, difficulty }: View): Promise<void> {
    if (overlay) this.panel.close();
    const changed = hero !== this.hero || difficulty !== this.difficulty;
    this.difficulty = difficulty;
    this.hero = hero;
    if (changed && this.panel.isOpen && this.panel.dialog.dataset.kind === "menu") await this.draw();
  }

  open(): void {
    playSound("page");
    this.draw();
  }

  private async draw(): Promise<void> {
    if (!this.hero) return;
    const { look } = this.hero;
    const dyes = Object.entries(palettes()).map(([part, colours]) =>
      this.swatches(part, colours, look.colours?.[part]),
    );
    const body = el(
      "div",
      "settings scrolls",
      this.difficulty && this.difficultyRow(this.difficulty),
      el(
        "div",
        "sliders",
        slider("music"),
        slider("effects"),
        hasSilentMode() && el("small", "silent-mode", text("menu.silent")),
        this.comfortRow(),
        Object.keys(languages()).length > 1 && this.languageRow(),
      ),
      await heroPreview(look),
      el("div", "dyes", ...dyes),
      el("nav", "further", ...this.menuLinks()),
      el(
        "div",
        "fresh",
        keyed(
          "new-game",
          button("plain", () => this.askFirst(), text("menu.new-game")),
        ),
        text("credit") && el("small", "", text("credit")),
      ),
    );
    this.panel.show("menu", text("menu"), this.panel.closeButton(), body);
  }

  /** The menu's last row of buttons. Each loads its module when pressed. */
  private menuLinks(): HTMLElement[] {
    const buttons: HTMLElement[] = [];
    if (offers("riddle"))
      buttons.push(menuLink("riddle", "greeting.riddle", async () => location.assign(urlFor("/daily"))));
    if (offers("tavern")) buttons.push(menuLink("tavern", "greeting.tavern", () => location.assign(urlFor("/tavern"))));
    if (offers("rosettes")) {
      buttons.push(
        menuLink("rosette", "rosettes", async () => (await import("../rosettes/cabinet")).openCabinet(this.panel)),
      );
    }
    buttons.push(
      menuLink("quill", "note", () => import("../playtesting/note").then((note) => note.openNote(this.panel))),
    );
    buttons.push(menuLink("key", "yours", () => import("../account/dialog").then((it) => it.openYourGame(this.panel))));
    buttons.push(menuLink("again", "replays", async () => (await import("../replay/links")).showRecentFights()));
    return buttons;
  }

  private difficultyRow(chosen: SetDifficulty["level"]): HTMLElement {
    const choices = DIFFICULTIES.map((level) => {
      const choose = () => level !== chosen && this.send({ type: "difficulty", level }) && playSound("tap");
      const choice = keyed(level, button("plain tab", choose, text(`difficulty.${level}`)));
      return Object.assign(choice, { ariaPressed: String(level === chosen) });
    });
    const hasExceptions = chosen !== "normal" && offers("wilds") && offers("duels");
    const about = [text(`difficulty.${chosen}.about`), hasExceptions && text("difficulty.elsewhere")];
    const note = el("small", "", el("b", "", `${text("difficulty")}: `), about.filter(Boolean).join(" "));
    const row = el("div", "difficulty", ...choices, note);
    return Object.assign(row, { role: "group", ariaLabel: text("difficulty") });
  }

  private swatches(part: string, colours: string[], worn = colours[0]): HTMLElement {
    const label = text(`look.${part}` as TextKey) || part;
    const buttons = colours.map((colour, index) => {
      const swatch = button("swatch", () => this.send({ type: "dye", part, colour }) && playSound("tap"));
      swatch.style.setProperty("--colour", colour);
      swatch.ariaLabel = text("look.swatch", { part: label, number: index + 1 });
      swatch.ariaPressed = String(colour === worn);
      return keyed(`${part}-${index}`, swatch);
    });
    return el("div", "swatches", el("span", "", label), el("div", "", ...buttons));
  }

  private comfortRow(): HTMLElement {
    const open = () => {
      playSound("page");
      showComfortSettings(this.panel);
    };
    return keyed("comfort", button("plain comfort-link", open, icon("book"), text("comfort")));
  }

  private languageRow(): HTMLElement {
    const opener = keyed(
      "language",
      languageButton(language(), () => this.offerLanguages()),
    );
    return el("div", "slider", icon("speech"), el("span", "", text("menu.language")), opener);
  }

  private offerLanguages(): void {
    playSound("page");
    const choice = (tag: string) => {
      const chosen = tag === language();
      const element = languageButton(tag, () => (chosen ? this.draw() : chooseLanguage(tag)));
      return Object.assign(element, { ariaPressed: String(chosen) });
    };
    const [original = ""] = storyLanguages();
    const partial = Object.keys(languages()).filter((tag) => !storyLanguages().includes(tag));
    const story = new Intl.DisplayNames(language(), { type: "language" }).of(original) ?? original;
    const list = el(
      "div",
      "languages scrolls",
      ...storyLanguages().map(choice),
      partial.length > 0 && el("p", "aside", text("menu.language.interface", { language: story })),
      ...partial.map(choice),
      (partial.length > 0 || isTranslatedByModel()) && el("small", "aside", text("menu.language.model")),
    );
    this.panel.show("languages", text("menu.language"), this.panel.closeButton(), list);
  }

  private askFirst(): void {
    this.panel.show(
      "sure",
      text("menu.sure"),
      el("p", "aside", text(copiedLink() ? "copy.sure.about" : "menu.sure.about")),
      !copiedLink() && offers("duels") && el("p", "aside", text("menu.sure.rating")),
      action("green main", text("cancel"), () => this.panel.close()),
      action("sword", text("menu.confirm"), () => this.send({ type: "new-game" }) && this.panel.close()),
    );
  }
}
