/** Paints one map's terrain, away from the main thread. */
import { type PaintJob, paintTerrain } from "./terrain";

self.onmessage = ({ data }: MessageEvent<PaintJob>) => {
  const picture = paintTerrain(data);
  self.postMessage(picture, { transfer: [picture] });
};
