import "./notes.css";
import { contentHash } from "../../core/content";
import { el, icon } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { MOODS } from "../../playtesting/moods";
import { api } from "../api";
import { action, hint, row, toggle } from "../controls";
import { localTime } from "../local-time";
import type { Note } from "../messages";

/** Draws one player's note. `onMarked` is called once the server has taken a change to Done. */
export function noteCard(note: Note, onMarked: () => void): HTMLElement {
  const { id, nickname, label, words, place, content, width, height, commands } = note;
  const mood = MOODS[note.mood - 1];

  async function standThere(): Promise<void> {
    const { url } = await api<{ url: string }>("notes/open", { id });
    // A window of the tester's size lays the game out as they saw it.
    if (!window.open(urlFor(url), `note-${id}`, `width=${width},height=${height}`)) location.assign(urlFor(url));
  }

  const done = toggle("Done", note.done, (on) => api("notes/done", { id, done: on }).then(onMarked));
  const version = `content ${content}${content === contentHash() ? "" : " (changed since)"}`;
  const given = commands.map((command) => Object.values(command).join(" ")).join(", ");
  return el(
    "article",
    "card tester-note",
    mood ? icon(`face-${mood}`, mood) : icon("speech"),
    el(
      "div",
      "",
      el("p", "", el("b", "", el("bdi", "", nickname ?? "A player")), el("span", "hint", label && ` in ${label}`)),
      words && Object.assign(el("blockquote", "", words), { dir: "auto" }),
      hint(place),
      hint(`${localTime(note.created)}, ${width}×${height}, ${version}`),
      given && hint("Last commands: ", el("code", "", given)),
      row(action("Stand there", standThere, "boot"), done),
    ),
  );
}
