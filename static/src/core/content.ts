/** The content that the browser holds: the interface's text, and the hashes of art and sound. */
import type shippedText from "../../../content/text.json";
import type { ElementDefinition } from "./messages";
import { isEmbedded, urlFor } from "./urls";

export type TextKey = keyof typeof shippedText;

interface Pack {
  content: string;
  text: Record<TextKey, string>;
  files: Record<string, string>;
  palettes: Record<string, string[]>;
  /** The theme's stylesheet. */
  theme: string;
  duels: boolean;
  wilds: boolean;
  elements: Array<[id: string, ElementDefinition]>;
  riddle: boolean;
  rosettes: boolean;
  tavern: boolean;
  language: string;
  /** Each one's own name by its tag. */
  languages: Record<string, string>;
  /** Those that the story is in, its original first. The rest translate only the interface. */
  story_languages: string[];
  /** Whether a model translated some of `text`. */
  by_model: boolean;
}

let pack: Pack = JSON.parse(document.getElementById("pack")?.textContent ?? "{}");
const fetched = new Map<string, Promise<string>>();
/** The addresses of the latest generated files. The Wilds never run out of them, so older ones are let go. */
const generated: string[] = [];
const GENERATED_KEPT = 6;

/** The archived files of a duel that began before they were edited. */
let archivedFiles: Record<string, string> = {};

export const palettes = () => pack.palettes;
/** Whether the game has this optional part. */
export const offers = (part: "duels" | "wilds" | "riddle" | "rosettes" | "tavern") => pack[part];
export const gameElements = () => pack.elements;
export const contentHash = () => pack.content;
export const language = () => pack.language;
export const languages = () => pack.languages;
export const storyLanguages = () => pack.story_languages;
export const isTranslatedByModel = () => pack.by_model;

/** Sets the language cookie and reloads. Every move is saved, so the player keeps their place. */
export function chooseLanguage(tag: string): void {
  const secure = location.protocol === "https:" ? "; secure" : "";
  const sharing = isEmbedded() ? "none; secure; partitioned" : `lax${secure}`;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `language=${tag}; path=${urlFor("/")}; max-age=34560000; samesite=${sharing}`;
  const address = new URL(location.href);
  address.searchParams.delete("language");
  history.replaceState(null, "", address);
  location.reload();
}

/** Has these paths load from the archive, by their hashes, until it is called again. */
export function useArchivedFiles(hashes: Record<string, string> = {}): void {
  archivedFiles = hashes;
}

/** Fetches the pack again if the server's content hash has changed. */
export async function refreshPack(content: string): Promise<void> {
  const query = pack.language ? `?language=${pack.language}` : "";
  if (content === pack.content) return;
  const { title } = pack.text;
  pack = await (await fetch(urlFor(`/pack.json${query}`))).json();
  document.getElementById("theme")?.replaceChildren(pack.theme);
  if (document.title === title) document.title = pack.text.title;
}

/** Plural forms, as webapp/game/story/plurals.py describes them: `{coins|one:coin|other:coins}`. */
const FORMS = /\{(\w+)((?:\|\w+:(?:[^{}|]|\{\w+\})*)+)\}/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
let pluralRules: Intl.PluralRules | undefined;

function pluralForm(forms: string, count: number): string {
  pluralRules ??= new Intl.PluralRules([pack.language, "en"]);
  const form = (category: string) => forms.split(`|${category}:`)[1]?.split("|")[0];
  return form(pluralRules.select(count)) ?? form("other") ?? "";
}

/** An interface text, filled in. */
export const text = (key: TextKey, values?: Record<string, string | number>) => fillIn(pack.text[key] ?? "", values);

/** Fills in placeholders and plural forms. Where any of it runs right to left, isolates keep each value apart. */
export function fillIn(template: string, values: Record<string, string | number> = {}): string {
  const words = template.replace(FORMS, (_, name, forms) => pluralForm(forms, Number(values[name])));
  return words.replace(/\{(\w+)\}/g, (placeholder, name) => {
    const value = values[name] ?? placeholder;
    return typeof value === "string" && RIGHT_TO_LEFT.test(words + value) ? `\u2068${value}\u2069` : String(value);
  });
}

/** Roughly how wide some words are, in Latin letters. East Asian signs take the room of two. */
export const textWidth = (words: string) => [...words.replace(/[\u2e80-\ud7af\uff00-\uff60]/g, "xx")].length;

/** Translates a ribbon's name. Every language shares the scenery, so these are in the interface's text. */
export const ribbonText = (name: string) => text(`ribbon.${name}` as TextKey) || name;

/** The address of a content file, such as `art/ui/coin.svg`. It holds a hash, so it changes with the file. */
export const assetUrl = (path: string) =>
  urlFor(
    `/content/${path in archivedFiles ? `kept/${archivedFiles[path]}` : (pack.files[path] ?? pack.content)}/${encodeURIComponent(path).replaceAll("%2F", "/")}`,
  );

/** The path of the file with this name and one of these endings, if there is one. */
export const findFile = (name: string, ...endings: string[]) =>
  endings.map((ending) => `${name}.${ending}`).find((path) => path in archivedFiles || path in pack.files);

/** The paths of all the content's files. */
export const allFiles = () => Object.keys({ ...pack.files, ...archivedFiles });

/** The file of a picture such as `ui/coin`, whichever kind it is. */
export const artPath = (art: string) => findFile(`art/${art}`, "png", "webp", "jpg") ?? `art/${art}.svg`;

/** Adds the page's nonce to a drawing's <style>, which the content security policy otherwise blocks. */
function withStyleNonce(drawing: string): string {
  const nonce = document.querySelector<HTMLElement>("meta[nonce]")?.nonce;
  return drawing.replace(/<(\w+:)?style(?=[\s>/])/g, `$& nonce="${nonce}"`);
}

export function loadText(path: string): Promise<string> {
  const url = assetUrl(path);
  let body = fetched.get(url);
  if (!body) {
    body = fetch(url).then(async (response) => {
      if (!response.ok) throw new Error(`${path}: ${response.status}`, { cause: response.status });
      return path.endsWith(".svg") ? withStyleNonce(await response.text()) : response.text();
    });
    body.catch(() => fetched.delete(url));
    fetched.set(url, body);
    if (!(path in pack.files)) generated.push(url);
    for (const old of generated.splice(0, generated.length - GENERATED_KEPT)) fetched.delete(old);
  }
  return body;
}

/** Takes drawings that came inside the page, by their paths, so that they need not be fetched. */
export function keepDrawings(drawings: Record<string, string>): void {
  for (const [path, drawing] of Object.entries(drawings)) {
    fetched.set(assetUrl(path), Promise.resolve(withStyleNonce(drawing)));
  }
}

export const loadJson = async <T>(path: string): Promise<T> => JSON.parse(await loadText(path));

/** Fills the browser's cache with the drawings, a few at a time. Bitmaps and maps are large, and wait to be needed. */
export async function prefetchArt(): Promise<void> {
  const waiting = Object.keys(pack.files).filter((path) => /^art\/(?!maps\/).*\.svg$/.test(path));
  const drain = async () => {
    for (let path = waiting.pop(); path; path = waiting.pop()) await loadText(path);
  };
  await Promise.all([drain(), drain(), drain()]);
}
