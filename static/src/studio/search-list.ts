/** A list that can be searched, beside whatever is chosen from it. */
import { button, el, fill } from "../core/dom";
import { hint, textBox } from "./controls";
import { setAddress, type TabContext } from "./tab";

export interface SearchEntry {
  /** Its address, from the tab's id on. */
  path: string[];
  name: string;
  aside?: string;
  art?: HTMLElement;
  /** The signal aborts when something else is shown. */
  show(signal: AbortSignal): Promise<HTMLElement>;
}

/** Fills `holder`, and keeps the search and the choice as the content changes. */
export async function searchList(
  tab: TabContext,
  holder: HTMLElement,
  list: () => Promise<SearchEntry[]>,
): Promise<void> {
  const [links, page] = [el("div", "listings scrolls"), el("div", "chosen")];
  const search = Object.assign(textBox("", filter, "Search"), { oninput: filter, ariaLabel: "Search" });
  const nothing = hint("Nothing by that name.");
  let rows = new Map<SearchEntry, HTMLElement>();
  let wanted = tab.path.join("/");
  let showing = new AbortController();

  function filter(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const [{ name, path }, row] of rows) {
      row.hidden = !words.every((word) => [name, ...path.slice(1)].join(" ").toLowerCase().includes(word));
    }
    nothing.hidden = [...rows.values()].some((row) => !row.hidden);
  }

  async function choose(listing: SearchEntry): Promise<void> {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    wanted = listing.path.slice(1).join("/");
    setAddress(...listing.path);
    for (const [each, row] of rows) row.ariaCurrent = each === listing ? "true" : null;
    const shown = await listing.show(signal);
    if (!signal.aborted) fill(page, shown);
  }

  async function refresh(): Promise<void> {
    const listings = await list();
    if (tab.signal.aborted) return;
    const rowOf = (each: SearchEntry) =>
      button("listing", () => choose(each), each.art, el("span", "", each.name), el("small", "", each.aside));
    rows = new Map(listings.map((each) => [each, rowOf(each)]));
    fill(links, ...rows.values(), nothing);
    filter();
    const current = listings.find(({ path }) => path.slice(1).join("/") === wanted) ?? listings[0];
    if (!current) return;
    rows.get(current)?.scrollIntoView({ block: "nearest" });
    await choose(current);
  }

  holder.append(el("div", "directory", el("div", "card", search, links), page));
  tab.signal.addEventListener("abort", () => showing.abort());
  tab.onContent(refresh);
  await refresh();
}
