/** The Notes tab: what players have written, by label and content version. */

import { el, fill } from "../../core/dom";
import { api } from "../api";
import { every } from "../content-watch";
import { action, card, field, hint, type Option, picker, row } from "../controls";
import type { NotePage } from "../messages";
import { type OpenTab, setAddress } from "../tab";
import { noteCard } from "./card";

const EVERY_MS = 3000;

/** `#notes/<label>/<content>` sets the filters. */
export const open: OpenTab = async ({ root, path: [label = "", content = ""], signal }) => {
  const [filters, tally, list] = [el("div"), hint(), el("div", "postbag")];
  const older = action("Older notes", () => load(ids.at(-1)));
  let ids: number[] = [];
  let total = -1;

  const ask = (before = 0) => api<NotePage>(`notes?${new URLSearchParams({ label, content, before: `${before}` })}`);

  function count({ count }: NotePage): void {
    total = count.total;
    const some = `${total} ${total === 1 ? "note" : "notes"}, ${count.done} done.`;
    fill(tally, total ? some : "No notes here yet. Players write them with Send a note, in the game's menu.");
  }

  async function load(before = 0): Promise<void> {
    const asked = [label, content].join();
    const page = await ask(before);
    if (asked !== [label, content].join()) return;
    if (!before) ids = [];
    const fresh = page.notes.filter(({ id }) => !ids.includes(id));
    const cards = fresh.map((note) => noteCard(note, () => ask().then(count)));
    fill(list, ...(before ? list.children : []), ...cards);
    ids.push(...fresh.map(({ id }) => id));
    count(page);
    older.hidden = ids.length >= total;
    if (!filters.contains(document.activeElement)) fill(filters, filterRow(page));
  }

  function filterRow({ labels, versions, publications }: NotePage): HTMLElement {
    const named = [...new Set([...versions, content])].filter(Boolean).map((hash): Option => {
      const published = publications.findLast((each) => each.content === hash);
      return [hash, published ? `Publication ${published.id} (${hash}) ${published.message}` : hash];
    });
    const setFilters = (chosen: [string, string]) => {
      [label, content] = chosen;
      setAddress("notes", ...chosen);
      load();
    };
    return row(
      field(
        "Label",
        picker([["", "All"], ...labels], label, (chosen) => setFilters([chosen, content])),
      ),
      field(
        "Content version",
        picker([["", "All"], ...named], content, (chosen) => setFilters([label, chosen])),
      ),
    );
  }

  root.append(card("", filters, tally), list, row(older));
  await load();
  every(EVERY_MS, signal, async () => (await ask()).count.total !== total && load());
};
