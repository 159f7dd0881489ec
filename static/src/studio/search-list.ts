/** A list that can be searched, beside whatever is chosen from it. */
import { button, el, fill } from "../core/dom";
import { hint, textBox } from "./controls";
import { type Desk, remember } from "./tab";

export interface Listing {
  /** Its address, from the tab's id on. */
  path: string[];
  name: string;
  aside?: string;
  art?: HTMLElement;
  /** The signal aborts when something else is shown. */
  show(signal: AbortSignal): Promise<HTMLElement>;
}

/** Fills `holder`, and keeps the search and the choice as the content changes. */
export async function directory(desk: Desk, holder: HTMLElement, list: () => Promise<Listing[]>): Promise<void> {
  const [links, page] = [el("div", "listings scrolls"), el("div", "chosen")];
  const search = Object.assign(textBox("", sift, "Search"), { oninput: sift, ariaLabel: "Search" });
  const nothing = hint("Nothing by that name.");
  let rows = new Map<Listing, HTMLElement>();
  let wanted = desk.path.join("/");
  let showing = new AbortController();

  function sift(): void {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const [{ name, path }, row] of rows) {
      row.hidden = !words.every((word) => [name, ...path.slice(1)].join(" ").toLowerCase().includes(word));
    }
    nothing.hidden = [...rows.values()].some((row) => !row.hidden);
  }

  async function choose(listing: Listing): Promise<void> {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    wanted = listing.path.slice(1).join("/");
    remember(...listing.path);
    for (const [each, row] of rows) row.ariaCurrent = each === listing ? "true" : null;
    const shown = await listing.show(signal);
    if (!signal.aborted) fill(page, shown);
  }

  async function refresh(): Promise<void> {
    const listings = await list();
    if (desk.signal.aborted) return;
    const rowOf = (each: Listing) =>
      button("listing", () => choose(each), each.art, el("span", "", each.name), el("small", "", each.aside));
    rows = new Map(listings.map((each) => [each, rowOf(each)]));
    fill(links, ...rows.values(), nothing);
    sift();
    const current = listings.find(({ path }) => path.slice(1).join("/") === wanted) ?? listings[0];
    if (!current) return;
    rows.get(current)?.scrollIntoView({ block: "nearest" });
    await choose(current);
  }

  holder.append(el("div", "directory", el("div", "card", search, links), page));
  desk.signal.addEventListener("abort", () => showing.abort());
  desk.onContent(refresh);
  await refresh();
}
