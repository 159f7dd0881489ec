/** Says why a draft is not on disk, and what can be done about it. */
import { el } from "../../core/dom";
import { action, link, row } from "../controls";
import type { Problem } from "../messages";
import type { OpenMap } from "./open-map";

export function saveNotice(open: OpenMap, blockedElsewhere: OpenMap[]): HTMLElement[] {
  const { failure } = open;
  if (!failure) return blockedElsewhere.length ? pointTo(blockedElsewhere) : [];
  if (failure.conflict) {
    return [
      el("h2", "", "This map was changed on disk"),
      el("p", "", "Your last change was not written over it. If you both changed one thing, the file's version stays."),
      row(
        action("Load it, and add my change", () => open.loadNewer(true)),
        action("Load it", () => open.loadNewer(false)),
      ),
    ];
  }
  return [
    el("h2", "", failure.message),
    el("ul", "scrolls", ...failure.problems.map((problem) => el("li", "", ...describe(problem)))),
    row(el("p", "hint", "Your work is kept here, and is saved once this is mended."), action("Try again", open.sync)),
  ];
}

const pointTo = (maps: OpenMap[]) => [
  el(
    "h2",
    "",
    maps.length > 1 ? "Your changes to other maps are not saved" : "Your change to another map is not saved",
  ),
  row(...maps.map(({ id, draft }) => link(`Open ${draft.map.name}`, "map", "editor", id))),
];

const describe = ({ file, line, message, source = "" }: Problem) => [
  el("p", "", message),
  el("code", "", `${file}:${line}  ${source.trim()}`),
];
