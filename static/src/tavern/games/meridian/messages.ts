// Generated from the Python types by `make types`. Do not edit.
export type MeridianMove = MeridianSail | MeridianFight | MeridianRetreat | MeridianRally | MeridianHeave;
export type MeridianEvent = MeridianSailed | MeridianStruck | MeridianRetreated | MeridianBattleWon | MeridianFlagged | MeridianArrived | MeridianHeaved | MeridianPondTaken;
export interface MeridianArrived {
  type: "arrived";
  seat: number;
  at: number;
  boats: number;
  relief: number;
}
export interface MeridianBattle {
  at: number;
  origin: number;
  attackers: number;
  chooser: number;
  odds: number;
  retreats: Array<number>;
}
export interface MeridianBattleWon {
  type: "battle-won";
  seat: number;
}
export interface MeridianCourse {
  to: number;
  via?: number | null;
  odds?: number | null;
}
export interface MeridianFight {
  type: "fight";
}
export interface MeridianFlagged {
  type: "flagged";
  seat: number;
  at: number;
}
export interface MeridianFleet {
  at: number;
  seat: number;
  boats: number;
  boost_in?: number;
  rallying?: boolean;
  courses?: Array<MeridianCourse>;
}
export interface MeridianHeave {
  type: "heave";
}
export interface MeridianHeaved {
  type: "heaved";
  seat: number;
  buoys: Array<number>;
  knot: number;
}
export interface MeridianHex {
  column: number;
  row: number;
  kind: "berth" | "buoy" | "gate" | "island" | "water";
  seat?: number | null;
}
export interface MeridianPondTaken {
  type: "pond-taken";
  seat: number;
  pond: number;
  next_pond: number | null;
  hexes?: Array<MeridianHex>;
  fleets?: Array<MeridianFleet>;
}
export interface MeridianRally {
  type: "rally";
  at: number;
}
export interface MeridianRetreat {
  type: "retreat";
  to: number;
}
export interface MeridianRetreated {
  type: "retreated";
  seat: number;
  to: number;
}
export interface MeridianSail {
  type: "sail";
  fleet: number;
  to: number;
}
export interface MeridianSailed {
  type: "sailed";
  seat: number;
  boats: number;
  path: Array<number>;
  attacks: boolean;
}
export interface MeridianSide {
  boats: number;
  buoys: Array<number>;
  wave_in: number;
  wave_boats: number;
  rally: number;
}
export interface MeridianStruck {
  type: "struck";
  seat: number;
  boats: number;
  sunk: number;
  left: number;
}
export interface MeridianView {
  seat: number;
  active: number | null;
  turn: number;
  turn_limit: number;
  ponds: Array<string>;
  pond: number;
  knot: number;
  notches: number;
  hexes: Array<MeridianHex>;
  fleets: Array<MeridianFleet>;
  sides: Array<MeridianSide>;
  ponds_taken: Array<number>;
  rally_points: Array<number>;
  enemy_reach: Array<number>;
  battle?: MeridianBattle | null;
}
