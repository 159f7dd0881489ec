import { el, fill } from "../../core/dom";
import { api } from "../api";
import { every } from "../content-watch";
import { action, card, field, hint, type Option, picker, row } from "../controls";
import type { NotePage } from "../messages";
import { type Open, remember } from "../tab";
import { noteCard } from "./card";

const EVERY_MS = 3000;

/** `#notes/<label>/<content>` sets the filters. */
export const open: Open = async ({ root, path: [label = "", content = ""], signal }) => {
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
    const bag = await ask(before);
    if (asked !== [label, content].join()) return;
    if (!before) ids = [];
    const fresh = bag.notes.filter(({ id }) => !ids.includes(id));
    const cards = fresh.map((note) => noteCard(note, () => ask().then(count)));
    fill(list, ...(before ? list.children : []), ...cards);
    ids.push(...fresh.map(({ id }) => id));
    count(bag);
    older.hidden = ids.length >= total;
    if (!filters.contains(document.activeElement)) fill(filters, filterRow(bag));
  }

  function filterRow({ labels, versions, publications }: NotePage): HTMLElement {
    const named = [...new Set([...versions, content])].filter(Boolean).map((hash): Option => {
      const published = publications.findLast((each) => each.content === hash);
      return [hash, published ? `Publication ${published.id} (${hash}) ${published.message}` : hash];
    });
    const sift = (chosen: [string, string]) => {
      [label, content] = chosen;
      remember("notes", ...chosen);
      load();
    };
    return row(
      field(
        "Label",
        picker([["", "All"], ...labels], label, (chosen) => sift([chosen, content])),
      ),
      field(
        "Content version",
        picker([["", "All"], ...named], content, (chosen) => sift([label, chosen])),
      ),
    );
  }

  root.append(card("", filters, tally), list, row(older));
  await load();
  every(EVERY_MS, signal, async () => (await ask()).count.total !== total && load());
};
