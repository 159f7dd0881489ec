import { loadStylesheet } from "../core/stylesheet";

declare const WILDS_CSS_URL: string;

/** Fetches the code and styles of the Wilds. */
export async function loadWilds() {
  const [{ Wilds }] = await Promise.all([import("."), loadStylesheet(WILDS_CSS_URL)]);
  return Wilds;
}
