/** What a scene lays over its stage: a picture, and a fade over that. */
import { artPath, assetUrl } from "../core/content";
import { el, fill } from "../core/dom";
import type { StageView } from "../core/messages";
import { animate } from "../core/motion";

const FADE = { duration: 600 };

export class Cover {
  private readonly picture = el("div", "cover");
  private readonly fade = el("div", "cover");
  private url?: string | null;

  constructor(private readonly stage: HTMLElement) {}

  get hidesStage(): boolean {
    return Boolean(this.stage.dataset.cover);
  }

  /** With a signal the change is gradual, and without one it is instant. */
  async show({ fade, picture }: Pick<StageView, "fade" | "picture">, signal?: AbortSignal): Promise<void> {
    if (!fade && !picture && !this.hidesStage) return;
    if (!this.fade.isConnected) this.stage.after(this.picture, this.fade);
    const url = picture && assetUrl(artPath(`pictures/${picture}`));
    if (url && url !== this.url) {
      // The first is blurred, and fills whatever the second leaves of the screen.
      const images = ["surround", ""].map((name) => Object.assign(el("img", name), { src: url, alt: "" }));
      await Promise.allSettled(images.map((image) => image.decode()));
      fill(this.picture, ...images);
    }
    this.url = url;
    if (fade) this.fade.dataset.colour = fade;
    this.stage.dataset.cover = fade ?? (picture ? "picture" : "");
    await Promise.all([reveal(this.picture, Boolean(url), signal), reveal(this.fade, Boolean(fade), signal)]);
  }
}

async function reveal(layer: HTMLElement, shown: boolean, signal?: AbortSignal): Promise<void> {
  if (layer.classList.contains("shown") === shown) return;
  layer.classList.toggle("shown", shown);
  if (signal) await animate(layer, { opacity: shown ? [0, 1] : [1, 0] }, FADE, signal);
}
