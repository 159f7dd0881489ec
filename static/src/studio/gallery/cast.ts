/** The gallery's page for one character or enemy: its motions, faces, phases and voice. */
import { el } from "../../core/dom";
import type { Attack, Result } from "../../core/messages";
import { wait } from "../../core/motion";
import { DEFEAT, INTRO, ROUNDS, VICTORY } from "../../puppets/fighting";
import { GESTURES } from "../../puppets/gestures";
import { playMotion } from "../../puppets/play-motion";
import type { Motion } from "../../puppets/pose";
import type { Puppet } from "../../puppets/puppet";
import { action, card, field, heading, hint, link, picker, row, segments } from "../controls";
import type { CastMember } from "../messages";
import { placePuppet, stagePreview } from "../stage-preview";
import { speak } from "./audio";

const PAUSE_MS = 250;

const FIGHT_MOTIONS: { name: string; motion: Motion; icon: string }[] = [
  ...(["sword", "shield", "sorcery"] satisfies Attack[]).flatMap((attack) =>
    (["win", "loss", "draw"] satisfies Result[]).map((result) => ({
      name: `${attack} ${result}`,
      motion: ROUNDS[attack][result],
      icon: attack,
    })),
  ),
  { name: "intro", motion: INTRO, icon: "sparkle" },
  { name: "defeat", motion: DEFEAT, icon: "heart-cracked" },
  { name: "victory", motion: VICTORY, icon: "star" },
];

export async function showMember(member: CastMember, stage: string, signal: AbortSignal): Promise<HTMLElement> {
  const { kind, id, name, looks, voice } = member;
  const title = heading(
    name,
    voice && action("Voice", () => speak(voice, `Hello! They call me ${name}. Who are you?`, signal), "note"),
    kind === "enemy" && link("Fight", "sword", "jump", "fight", id),
    link("Uses", "flag", "uses", kind, id),
  );
  if (!looks[0]) return card("", title, hint("A voice with no puppet."));
  const [place, puppet] = await placePuppet(looks[0], 50, kind === "actor" ? "right" : "left");
  const controls = el("div", "strings", ...motions(puppet, signal), ...appearance(puppet, member));
  return card("", title, el("div", "booth scrolls", stagePreview(stage, place), controls));
}

function motions(puppet: Puppet, leaving: AbortSignal): HTMLElement[] {
  let playing: unknown;

  async function play(...turns: (readonly [Motion, HTMLElement?])[]): Promise<void> {
    playing = turns;
    puppet.element.closest(".diorama")?.scrollIntoView({ block: "nearest" });
    for (const [motion, pressed] of turns) {
      for (const [, each] of twelve) each.ariaPressed = String(each === pressed);
      await playMotion(puppet, motion, 1);
      await wait(PAUSE_MS);
      if (playing !== turns || leaving.aborted) return;
      if (pressed) pressed.ariaPressed = "false";
    }
  }

  const twelve = FIGHT_MOTIONS.map(({ name, motion, icon }) => {
    const press: HTMLElement = action(name, () => play([motion, press]), icon);
    return [motion, press] as const;
  });
  const gesture = picker([["", "A gesture…"], ...Object.keys(GESTURES)], "", (name) => {
    gesture.value = "";
    play([GESTURES[name as keyof typeof GESTURES]]);
  });
  gesture.ariaLabel = "Gesture";
  const all = action("Play all twelve", () => play(...twelve), "arrow");
  return [el("div", "twelve", ...twelve.map(([, press]) => press)), row(all, gesture)];
}

function appearance(puppet: Puppet, { looks }: CastMember): HTMLElement[] {
  const drawn = (kind: string) =>
    [...puppet.svg.querySelectorAll<SVGElement>(`[data-${kind}]`)].flatMap(
      (part) => part.dataset[kind]?.split(" ") ?? [],
    );
  const faces = [...new Set(drawn("face"))];
  const phases = [...new Set([...looks.map((_, index) => String(index + 1)), ...drawn("phase")])].sort();

  function setPhase(phase: string): void {
    const colours = (looks[Number(phase) - 1] ?? looks[0])?.colours ?? {};
    for (const part of looks.flatMap((look) => Object.keys(look.colours ?? {}))) {
      puppet.svg.style.setProperty(`--${part}`, colours[part] ?? null);
    }
    puppet.setPhase(Number(phase));
  }

  return [
    ...(faces.length > 1
      ? [
          field(
            "Face",
            segments(faces, "idle", (face) => puppet.setFace(face)),
          ),
        ]
      : []),
    ...(phases.length > 1 ? [field("Phase", segments(phases, "1", setPhase))] : []),
  ];
}
