/** The Testers tab: start links by label, and the publications that testers play. */

import "./testers.css";
import "../../sharing/link-sheet.css";
import { el, fill, icon } from "../../core/dom";
import { Memo } from "../../core/screen";
import { linkCard } from "../../sharing/link-sheet";
import { api } from "../api";
import { every } from "../content-watch";
import { action, card, heading, hint, link, row, singleAction, toast } from "../controls";
import { localTime } from "../local-time";
import type { JumpStart, Playtests, PlaytestView, Publication, PublishOutcome, StartLinkView } from "../messages";
import { type OpenTab, setAddress } from "../tab";

const EVERY_MS = 2000;

/** `#testers/<link>` unfolds that link. */
export const open: OpenTab = async ({ root, path, signal }) => {
  const shown = new Memo();
  let [unfolded] = path;

  async function refresh(): Promise<void> {
    const playtests = await api<Playtests>("testers");
    if (!shown.changed(playtests)) return;
    const trials = playtests.trials.length ? playtests.trials.map(playtestCard) : [firstSteps()];
    fill(root, el("div", "", ...trials), el("div", "", addressCard(playtests), publicationsCard(playtests, goBack)));
  }

  async function goBack({ id }: Publication): Promise<void> {
    const { is_new } = await api<PublishOutcome>("testers/back", { id });
    toast(is_new ? `Publication ${id} is live again.` : "Nothing changed: the same files are live.");
    await refresh();
  }

  function playtestCard({ label, open, starts }: PlaytestView): HTMLElement {
    const flip = () => api("testers/label", { label, open: !open }).then(refresh);
    const toggleButton = open ? action("Close", flip, "lock") : action("Reopen", flip, "key");
    return card(
      "",
      heading(label, row(link("Notes", "quill", "notes", label), toggleButton)),
      !open && hint("Closed: it takes no new testers, and its copies are pruned like any others."),
      ...starts.map((start) => startRow(start, label)),
    );
  }

  function startRow({ url, created, jump, testers }: StartLinkView, label: string): HTMLElement {
    const id = url.split("/").at(-1) ?? "";
    const count = el("span", "chip", `${testers} ${testers === 1 ? "tester" : "testers"}`);
    const summary = el("summary", "", icon("link"), el("div", "", whereTo(jump), hint(localTime(created))), count);
    const details = el("details", "start", summary, linkCard(url, label), hint(heroOf(jump)), deleter(id, testers));
    details.ontoggle = () => {
      if (details.open || unfolded === id) unfolded = details.open ? id : "";
      if (details.open) details.scrollIntoView({ block: "nearest" });
    };
    return Object.assign(details, { name: "start", open: id === unfolded });
  }

  /** A button that asks once more before it deletes the link. */
  function deleter(link: string, testers: number): HTMLElement {
    const holder = el("div", "row deleting");
    const remove = () => api("testers/delete", { link }).then(refresh);
    const offer = () => fill(holder, action("Delete this link", ask, "close"));
    const ask = () => {
      const keep = action("Keep it", offer);
      const cost = testers ? "Its testers lose their games. Their reports and notes stay." : "It will lead nowhere.";
      fill(holder, singleAction("Delete it", remove, "close"), el("p", "", cost), keep);
      keep.focus();
    };
    offer();
    return holder;
  }

  setAddress("testers");
  await refresh();
  every(EVERY_MS, signal, refresh);
};

const whereTo = ({ map, node, scene, label, fight, level }: JumpStart) =>
  `${scene ? `Scene ${scene}${label ? ` at ${label}` : ""}` : fight ? `Fight with ${fight}` : `${map}/${node}`}, level ${level}`;

function heroOf({ gear, flags, clear, counters, items, done, coins, seed }: JumpStart): string {
  const amounts = (table = {}) =>
    Object.entries(table)
      .map((entry) => entry.join(" "))
      .join(", ");
  const facts = {
    Gear: gear?.join(", "),
    Flags: flags?.join(", "),
    Cleared: clear?.join(", "),
    Counters: amounts(counters),
    Items: amounts(items),
    Done: done?.join(", "),
    Coins: coins,
    Seed: `${seed}`,
  };
  return Object.entries(facts)
    .flatMap(([name, value]) => (value ? `${name}: ${value}.` : []))
    .join(" ");
}

const firstSteps = () =>
  card(
    "No start links yet",
    el("p", "", "Choose a place and a hero under Jump, and give it a label. Its link then appears here."),
    row(link("Jump", "boot", "jump")),
  );

const command = (words: string) => el("code", "", words);

function addressCard({ address, on_draft, content, live, publications }: Playtests): HTMLElement {
  const playing = publications.find(({ id }) => id === live);
  const what = on_draft
    ? ["That is your draft, so testers would meet each edit. Start ", command("sss play"), " on another port."]
    : playing
      ? [`It plays publication ${playing.id}.`]
      : [
          "It plays its content folder as that stood when it started. ",
          command("sss publish"),
          " puts later edits live.",
        ];
  const behind = playing && playing.content !== content;
  return card(
    "Where testers play",
    el("p", "", "Start links lead to ", command(address)),
    el("p", "", ...what),
    behind && el("p", "behind", "What this studio shows differs from that. ", command("sss publish"), " puts it live."),
    hint(
      "For another address, start ",
      command("sss play"),
      " with ",
      command("--public-url"),
      ". The links keep their ids.",
    ),
  );
}

function publicationsCard({ publications, live }: Playtests, goBack: (to: Publication) => void): HTMLElement {
  const rows = publications.map((each) =>
    el(
      "li",
      "",
      el(
        "div",
        "",
        `${each.id}. ${each.message || "No message"}`,
        hint(`${localTime(each.created)}, content ${each.content}`),
      ),
      each.id === live ? el("span", "chip", icon("tick"), "Live") : action("Go back", () => goBack(each)),
    ),
  );
  const none = hint("None yet. ", command("sss publish"), " checks your draft and puts it live, with no restart.");
  return card("Publications", rows.length ? el("ul", "", ...rows) : none);
}
