/** Paints one map's terrain, away from the main thread. */
import { type Commission, paintTerrain } from "./terrain";

self.onmessage = ({ data }: MessageEvent<Commission>) => {
  const picture = paintTerrain(data);
  self.postMessage(picture, { transfer: [picture] });
};
