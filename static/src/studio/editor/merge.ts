import { canonicalJson, isRecord, same } from "./draft";

/** Merges two edits of `base`. Where both changed one thing, `theirs` wins. */
export function merge<T>(base: T, ours: T, theirs: T): T {
  if (same(base, theirs)) return ours;
  if (same(base, ours)) return theirs;
  const sides = [base, ours, theirs];
  if (sides.some(isList) && sides.every((side) => isList(side) || typeof side === "string" || side === undefined)) {
    const merged = mergeLists(asList(base), asList(ours), asList(theirs));
    return (merged.length || (ours && theirs) ? merged : undefined) as T;
  }
  // Both may have begun a table, such as the ribbons. Two new nodes of one id are a conflict.
  const start: unknown = base ?? (isTable(ours) && isTable(theirs) ? {} : undefined);
  if (!(isRecord(start) && isRecord(ours) && isRecord(theirs))) return theirs;
  const keys = Object.keys({ ...theirs, ...ours });
  const merged = keys.map((key) => [key, merge(start[key], ours[key], theirs[key])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** Whether a value is merged as a list, which a point is not. */
const isList = (value: unknown): value is unknown[] => Array.isArray(value) && typeof value[0] !== "number";

const isTable = (value: unknown) => isRecord(value) && Object.values(value).every(isRecord);

/** Reads a list that may be left out, or be a lone word without brackets. */
const asList = (value: unknown): unknown[] => (isList(value) ? value : value === undefined ? [] : [value]);

/** Merges lists entry by entry, so that a conflict over one costs no other. */
function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  const [ourOrigins, theirOrigins] = [origins(base, ours), origins(base, theirs)];
  const merged = theirs.map((entry, index) => {
    const origin = theirOrigins[index];
    return [origin === undefined ? entry : merge(base[origin], ours[ourOrigins.indexOf(origin)], entry)];
  });
  // Each of our new entries goes before the one that follows it in our list.
  const theirNew = theirs.filter((_, index) => theirOrigins[index] === undefined);
  const last: unknown[] = [];
  let next = last;
  for (const [index, entry] of [...ours.entries()].reverse()) {
    const origin = ourOrigins[index];
    if (origin !== undefined) next = merged[theirOrigins.indexOf(origin)] ?? next;
    else if (!theirNew.some((other) => same(other, entry))) next.unshift(entry);
  }
  return [...merged.flat(), ...last].filter((entry) => entry !== undefined);
}

/** Where each entry was in `base`: as itself, or else as the likest that has gone from the same stretch of the list. */
function origins(base: unknown[], list: unknown[]): (number | undefined)[] {
  const unclaimed: (string | undefined)[] = base.map(canonicalJson);
  const claim = (origin: number) => {
    if (!unclaimed[origin]) return undefined;
    unclaimed[origin] = undefined;
    return origin;
  };
  const found = list.map((entry) => claim(unclaimed.indexOf(canonicalJson(entry))));
  const pairs: { index: number; origin: number; score: number }[] = [];
  let stretch = 0;
  for (const [index, entry] of list.entries()) {
    const kept = found[index];
    if (kept !== undefined) stretch = kept + 1;
    else {
      for (let origin = stretch; unclaimed[origin]; origin++) {
        pairs.push({ index, origin, score: likeness(base[origin], entry) });
      }
    }
  }
  for (const { index, origin, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score) found[index] ??= claim(origin);
  }
  return found;
}

/** How many settings two entries share. */
const likeness = (a: unknown, b: unknown) =>
  isRecord(a) && isRecord(b) ? Object.keys(a).filter((key) => same(a[key], b[key])).length : 0;
