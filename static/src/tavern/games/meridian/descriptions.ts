/** What a screen reader says of a hex. */

import type { Host } from "../../host";
import type { MeridianView } from "./messages";

/** Lists what is on a hex, the fleet first. */
export function contentsOf(host: Host<never>, view: MeridianView, at: number): string[] {
  const whose = (seat?: number | null) => (seat === view.seat ? "own" : "enemy");
  const { battle, sides } = view;
  const hex = view.hexes[at];
  const fleet = view.fleets.find((each) => each.at === at);
  const holder = sides.findIndex(({ buoys }) => buoys.includes(at));
  const wave = sides[hex?.seat ?? 0];
  const parts = [
    fleet && host.word(`${whose(fleet.seat)}-fleet`, { n: fleet.boats }),
    fleet?.courses && host.word("ready"),
    fleet && !fleet.boost_in && host.word("has-boost"),
    battle?.origin === at && host.word(`${whose(view.active)}-fleet`, { n: battle.attackers }),
    hex?.kind === "island" && host.word("hex-island"),
    hex?.kind === "buoy" && host.word(holder < 0 ? "hex-buoy" : `hex-${whose(holder)}-buoy`),
    hex?.kind === "gate" &&
      wave &&
      host.word(`hex-${whose(hex.seat)}-gate`, { boats: wave.wave_boats, n: wave.wave_in }),
    view.enemy_reach.includes(at) && fleet?.seat !== 1 - view.seat && host.word("hex-exposed"),
    sides[view.seat]?.rally === at && host.word("hex-rally"),
  ];
  return parts.filter((part): part is string => Boolean(part));
}
