/** The tavern's menu: sound, motion, the player's name, and ways to leave a table. */
import { text } from "../../core/content";
import { button, el, icon } from "../../core/dom";
import { onKey } from "../../core/input";
import { showComfortSettings } from "../../overlays/comfort-settings";
import { action, keyed, Panel } from "../../overlays/panel";
import { slider } from "../../overlays/slider";
import { playSound } from "../../sound";
import type { Send } from "../connection";
import type { RoomView, TableView } from "../messages";
import { roomPicture } from "../room-art";
import { nameForm } from "./line-form";

export class TavernMenu {
  private readonly panel = new Panel().closedBy("m");

  constructor(
    private readonly send: Send,
    private readonly room: () => RoomView,
    private readonly table: () => TableView | undefined,
    private readonly getUp: () => void,
  ) {
    onKey((key, event) => {
      if (key !== "m") return;
      event.preventDefault();
      this.open();
    });
  }

  open(): void {
    playSound("page");
    const table = this.table();
    const settings = el(
      "div",
      "tavern-settings scrolls",
      table?.invited && nameForm(this.send, this.room().player),
      slider("music"),
      slider("effects"),
      keyed(
        "comfort",
        button("plain", () => showComfortSettings(this.panel), icon("book"), text("comfort")),
      ),
    );
    const ways =
      table &&
      el(
        "div",
        "ways-on",
        keyed("room", button("plain", this.getUp, roomPicture("door", "icon"), text("tavern.get-up"))),
        table.phase !== "over" &&
          keyed(
            "leave",
            button("plain", () => this.askFirst(), icon("flag"), text("tavern.leave")),
          ),
      );
    this.panel.show("tavern-menu", text("menu"), this.panel.closeButton(), settings, ways);
  }

  private askFirst(): void {
    const leave = async () => (await this.send({ type: "leave" })) && this.getUp();
    this.panel.show(
      "sure",
      text("tavern.leave"),
      el("p", "aside", text("tavern.leave.about")),
      action("green main", text("cancel"), () => this.panel.close()),
      action("sword", text("tavern.leave"), leave),
    );
  }
}
