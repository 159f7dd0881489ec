/** The Balance tab: every fight's computed win rates, as charts and tables. */

import "./balance.css";
import { contentHash } from "../../core/content";
import { button, el, fill } from "../../core/dom";
import { Memo } from "../../core/screen";
import { followRoute } from "../content-watch";
import { card, heading, hint, row } from "../controls";
import type { Campaign } from "../messages";
import { thumbnail } from "../stage-preview";
import type { OpenTab } from "../tab";
import { chart, MEASURES } from "./chart";
import { idOf, table } from "./table";

const KEY = { band: "Band", outside: "Outside it", before: "Before the last edit", exempt: "Exempt" };

export const open: OpenTab = (tab) => {
  const [charts, fights, edit, all] = [el("div"), el("div", "fights"), el("div", "card"), el("div", "card")];
  const status = Object.assign(hint(), { role: "status" });
  const legend = row(...Object.entries(KEY).map(([kind, name]) => el("span", `legend ${kind}`, name)));
  const curve = card(
    "",
    heading("The campaign", status, legend),
    el("div", "sideways scrolls", el("div", "curve", charts, fights)),
  );
  const lineUp = new Memo();
  tab.root.append(curve, edit, all);

  followRoute<Campaign>(
    tab,
    "balance",
    ({ waiting }) => waiting > 0,
    (campaign) => {
      const { entries, waiting } = campaign;
      const strays = entries.filter(({ now }) => now?.flags.length).length;
      const changed = entries.filter((entry) => entry.changed);
      fill(status, waiting ? `Working out ${waiting} more…` : `${entries.length} fights, ${strays} out of band`);
      curve.style.setProperty("--fights", String(entries.length));
      fill(charts, ...MEASURES.filter(({ band }) => band).map((measure) => chart(campaign, measure)));
      if (
        lineUp.changed(
          contentHash(),
          entries.map(({ meeting }) => meeting),
        )
      )
        fill(fights, ...faces(campaign));
      const advice = hint(
        "Save a change to an enemy, an item or a reference hero, and its before and after appear here.",
      );
      fill(edit, heading("The last edit"), changed.length ? table(campaign, changed, true) : advice);
      fill(all, heading("Every fight"), table(campaign, entries));
    },
  );
};

/** The axis that the charts share: who is fought, and at which level. */
function faces(campaign: Campaign): HTMLElement[] {
  return campaign.entries.map((entry, index) => {
    const { enemy, kind, hero } = entry.meeting;
    const { name = enemy, look } = campaign.foes[enemy] ?? {};
    const levelled = hero.level !== campaign.entries[index - 1]?.meeting.hero.level;
    const showRow = () => document.getElementById(idOf(campaign, entry))?.focus();
    const face = button(kind, showRow, thumbnail(look), levelled && el("small", "", `Lv ${hero.level}`));
    return Object.assign(face, { title: `${name} (${kind})`, ariaLabel: `${name}, Lv ${hero.level}` });
  });
}
