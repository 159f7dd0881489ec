/** Fetches a table game's texts, code, styles and drawings. */
import { allFiles, language } from "../core/content";
import { loadStylesheet } from "../core/stylesheet";
import { isDrawing, loadSvg } from "../core/svg";
import { urlFor } from "../core/urls";
import type { OpenTable } from "./host";
import type { TableTexts } from "./messages";

declare const TABLE_CSS_URLS: Record<string, string>;

export interface GameFiles {
  id: string;
  texts: TableTexts;
  open: OpenTable<unknown, unknown, unknown>;
  drawings: Map<string, SVGSVGElement | undefined>;
}

const fetchedTexts = new Map<string, TableTexts>();

export async function fetchJson<T>(path: string): Promise<T> {
  const response = await fetch(`${urlFor(path)}?language=${language()}`);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}

export async function loadTexts(game: string): Promise<TableTexts> {
  const texts = fetchedTexts.get(game) ?? (await fetchJson<TableTexts>(`/tavern/games/${game}`));
  fetchedTexts.set(game, texts);
  return texts;
}

export async function loadGame(id: string): Promise<GameFiles> {
  const folder = `art/tavern/${id}/`;
  const paths = allFiles().filter((path) => path.startsWith(folder) && isDrawing(path));
  const styles = TABLE_CSS_URLS[id];
  const [texts, { open }, drawings] = await Promise.all([
    loadTexts(id),
    import(`./games/${id}/table.ts`),
    Promise.all(paths.map(async (path) => [path.slice(folder.length, -".svg".length), await loadSvg(path)] as const)),
    styles && loadStylesheet(styles),
  ]);
  return { id, texts, open, drawings: new Map(drawings) };
}
