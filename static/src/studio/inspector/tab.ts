/** The Inspect tab: a scratch game, beside its flags, counters and items. See docs/designers/studio.md. */

import "./inspector.css";
import { el, fill } from "../../core/dom";
import { urlFor } from "../../core/urls";
import { ApiError, api } from "../api";
import { card, hint, link, row, segments, singleAction, toast } from "../controls";
import type { Choices } from "../messages";
import { address, type OpenTab, setAddress, type TabContext } from "../tab";
import { stepBar } from "./step-bar";
import { storyPanel } from "./story-panel";
import { lastInspected, Timeline } from "./timeline";

/** The address of the choice of games. No link's id is so short. */
const CHOOSING = "new";
const SHAPES = [
  ["wide", "Wide"],
  ["phone", "Phone"],
] as const;

let shape: string = "wide";

/** `#inspector/<link>` shows that scratch game, and `#inspector` the one that was shown last. */
export const open: OpenTab = async (tab) => {
  const id = tab.path[0] || lastInspected()?.link || CHOOSING;
  if (id === CHOOSING) return fill(tab.root, startCard());
  try {
    await inspect(tab, id);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    if (tab.path[0]) toast(error.message, "bad");
    fill(tab.root, startCard());
  }
};

function startCard(): HTMLElement {
  const begin = (own: boolean) => async () => {
    location.hash = address("inspector", (await api<{ link: string }>("inspector", { own })).link);
  };
  return card(
    "Inspect a game",
    el("p", "", "Play beside the game's flags, counters and items. Change any of them, or step back and try again."),
    row(
      singleAction("A new game", begin(false), "play"),
      singleAction("A copy of my own game", begin(true), "copy"),
      link("From a jump", "boot", "jump"),
    ),
    hint("It is always a scratch save: it is never ranked, and no real game is touched."),
  );
}

async function inspect({ root, signal, onContent }: TabContext, id: string): Promise<void> {
  let choices = await api<Choices>("jump");
  const timeline = new Timeline(id, show);
  const [bar, panel] = [stepBar(timeline), storyPanel(timeline.edit)];

  function show(): void {
    const now = timeline.steps[timeline.at];
    if (!now) return;
    bar.show(choices);
    panel.show(choices, now, timeline.steps[timeline.at - 1]);
  }

  await timeline.look();
  if (signal.aborted) return;
  setAddress("inspector", id);
  const screen = el("div", "screen", gameFrame(urlFor(`/studio/api/${timeline.path}/page`), timeline.look));
  const reshape = (to: string) => {
    screen.dataset.shape = shape = to;
  };
  reshape(shape);
  new ResizeObserver(() => screen.style.setProperty("--room", String(screen.clientHeight))).observe(screen);
  const footer = row(segments(SHAPES, shape, reshape), link("Another game", "again", "inspector", CHOOSING));
  fill(root, el("div", "step-bar", ...bar.parts), screen, footer, panel.element);
  show();
  onContent(async () => {
    choices = await api<Choices>("jump");
    await timeline.look();
  });
}

/** The players' own page, which knows nothing of the inspector. It is followed by the attributes of its `<body>`. */
function gameFrame(src: string, onMove: () => void): HTMLElement {
  const frame = Object.assign(el("iframe"), { src, title: "The game" });
  frame.onload = () => {
    const page = frame.contentDocument;
    if (!page) return;
    // The game's other pages refuse to be framed.
    page.head.append(Object.assign(el("base"), { target: "_blank" }));
    new MutationObserver(() => onMove()).observe(page.body, { attributeFilter: ["data-version"] });
    frame.focus();
  };
  return frame;
}
