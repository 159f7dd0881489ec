import { isRecord, same, spelling } from "./draft";

/** Carries `ours`, which grew from `base`, over to `theirs`. Where both changed one thing, theirs stands. */
export function merge<T>(base: T, ours: T, theirs: T): T {
  if (same(base, theirs)) return ours;
  if (isList(base) && isList(ours) && isList(theirs)) return mergeLists(base, ours, theirs) as T;
  if (!(isRecord(base) && isRecord(ours) && isRecord(theirs))) return theirs;
  const keys = Object.keys({ ...theirs, ...ours });
  const merged = keys.map((key) => [key, merge(base[key], ours[key], theirs[key])]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

/** A point is one thing, and no list. */
const isList = (value: unknown): value is unknown[] => Array.isArray(value) && typeof value[0] !== "number";

function mergeLists(base: unknown[], ours: unknown[], theirs: unknown[]): unknown[] {
  if (same(base, ours)) return theirs;
  const besides = (list: unknown[], ...others: unknown[][]) => {
    const known = new Set(others.flat().map(spelling));
    return list.filter((entry) => !known.has(spelling(entry)));
  };
  const [gone, fresh] = [besides(base, ours), besides(ours, base, theirs)];
  if (besides(gone, theirs).length) return theirs;
  return [
    ...theirs.flatMap((entry) => (gone.some((one) => same(one, entry)) ? fresh.splice(0, 1) : [entry])),
    ...fresh,
  ];
}
