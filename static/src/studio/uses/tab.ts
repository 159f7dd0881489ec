/** The Uses tab: where each id is defined and used. */

import { el } from "../../core/dom";
import { api } from "../api";
import { card, heading, hint, link } from "../controls";
import type { Name, Problem, Uses } from "../messages";
import { searchList } from "../search-list";
import { sourceQuote } from "../source-quote";
import type { OpenTab } from "../tab";

export const open: OpenTab = (tab) =>
  searchList(tab, tab.root, async () => {
    const names = await api<Name[]>("uses");
    names.sort((a, b) => Number(b.kind === "flag") - Number(a.kind === "flag"));
    return names.map((name) => ({
      path: ["uses", name.kind, name.id],
      name: name.id,
      aside: `${name.kind} · ${name.uses}`,
      show: () => showUses(name),
    }));
  });

async function showUses({ kind, id }: Name): Promise<HTMLElement> {
  const { defined, used } = await api<Uses>(`uses/${kind}/${encodeURIComponent(id)}`);
  const [made, met] = ["flag", "counter"].includes(kind) ? ["Set", "Tested or cleared"] : ["Defined", "Used"];
  const aim = { map: "map", node: "map", scene: "scene", enemy: "fight" }[kind];
  return card(
    "",
    heading(`${id} (${kind})`, aim && link("Jump", "boot", "jump", aim, ...id.split("/"))),
    Object.assign(el("div", "scrolls", ...section(made, defined), ...section(met, used)), { tabIndex: 0 }),
  );
}

const section = (title: string, places: Problem[]) => [
  el("h3", "", title),
  places.length
    ? el("ul", "", ...places.map((place) => sourceQuote(place)))
    : el("div", "quote", hint("In none of the files.")),
];
