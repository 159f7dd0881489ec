import type { Choices, Inspection } from "../messages";
import { without } from "../story/story-fields";

export interface Change {
  /** Of the flag, counter, item or node. */
  id: string;
  words: string;
}

/** What differs between two moments, nearly in the words of the content: `set robbed`, `oil +3`. */
export function changesBetween(before: Inspection, after: Inspection, { items }: Choices): Change[] {
  const [was, now] = [before.story, after.story];
  const each = (verb: string, ids: string[]) => ids.map((id) => ({ id, words: `${verb} ${id}` }));
  const signed = (amount: number) => (amount > 0 ? `+${amount}` : `−${-amount}`);
  const amounts = (old: Record<string, number>, fresh: typeof old, say: (id: string, by: number) => string) =>
    Object.keys({ ...old, ...fresh }).flatMap((id) => {
      const by = (fresh[id] ?? 0) - (old[id] ?? 0);
      return by ? { id, words: say(id, by) } : [];
    });
  const heroOf = ({ coins, level }: Inspection) => ({ coins, level });
  return [
    ...each("set", without(now.flags, was.flags)),
    ...each("clear", without(was.flags, now.flags)),
    ...amounts(was.counters, now.counters, (id, by) => `${id} ${signed(by)}`),
    ...amounts(was.items, now.items, (id, by) => `${signed(by)} ${items[id]?.name ?? id}`),
    ...amounts(heroOf(before), heroOf(after), (id, by) => `${id} ${signed(by)}`),
    ...each("done", without(now.done, was.done)),
    ...each("undone", without(was.done, now.done)),
  ];
}
