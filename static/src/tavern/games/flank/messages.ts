// Generated from the Python types by `make types`. Do not edit.
export type FlankMove = FlankPlace | FlankCommand;
export type FlankEvent = FlankDeployed | FlankRevealed | FlankStepped | FlankDashed | FlankShot | FlankSwung | FlankSoaked;
export interface FlankArcher {
  health: number;
  run: number;
  nearest: number;
  farthest: number;
  bullseye: number;
  graze: number;
}
export interface FlankAttack {
  pawn: number;
  cells: Array<number>;
}
export interface FlankBlow {
  target: number;
  cause: "ambush" | "bullseye" | "graze" | "jab" | "slash" | "soak" | "sword";
  damage: number;
  health: number;
  by?: number | null;
  behind?: boolean;
  beat?: number;
}
export interface FlankCommand {
  type: "command";
  orders: Array<FlankOrder>;
}
export interface FlankDash {
  pawn: number;
  path: Array<number>;
  cell: number;
  blocked_by?: number | null;
}
export interface FlankDashed {
  type: "dashed";
  dashes: Array<FlankDash>;
  blows: Array<FlankBlow>;
}
export interface FlankDeployed {
  type: "deployed";
  pawns: Array<FlankPawn>;
}
export interface FlankKnight {
  health: number;
  sword: number;
  behind: number;
}
export interface FlankOption {
  action: "move" | "shoot";
  cell: number;
  strikes?: Array<number>;
}
export interface FlankOrder {
  pawn: number;
  action: "move" | "shoot";
  cell: number;
}
export interface FlankPawn {
  id: number;
  seat: number;
  kind: "archer" | "knight" | "scout";
  cell: number;
  health: number;
  facing: number;
  reloading?: boolean;
}
export interface FlankPlace {
  type: "place";
  pawns: Array<FlankPlacing>;
}
export interface FlankPlacing {
  kind: "archer" | "knight" | "scout";
  cell: number;
}
export interface FlankRevealed {
  type: "revealed";
  orders: Array<FlankOrder>;
}
export interface FlankScout {
  health: number;
  dash: number;
  slash: number;
  jab: number;
  ambushed: number;
}
export interface FlankSetUp {
  home: Array<number>;
  pawns: Array<FlankPlacing>;
}
export interface FlankShot {
  type: "shot";
  attacks: Array<FlankAttack>;
  blows: Array<FlankBlow>;
}
export interface FlankSoaked {
  type: "soaked";
  blows: Array<FlankBlow>;
}
export interface FlankStep {
  pawn: number;
  cell: number;
  facing: number;
  bumped?: boolean;
}
export interface FlankStepped {
  type: "stepped";
  steps: Array<FlankStep>;
}
export interface FlankSwung {
  type: "swung";
  attacks: Array<FlankAttack>;
  blows: Array<FlankBlow>;
}
export interface FlankView {
  seat: number;
  size: number;
  turn: number;
  last_turn: number;
  archer: FlankArcher;
  knight: FlankKnight;
  scout: FlankScout;
  pawns: Array<FlankPawn>;
  options: Record<string, Array<FlankOption>>;
  threats: Record<string, Array<number>>;
  wet: Array<number>;
  wet_next: Array<number>;
  set_up?: FlankSetUp | null;
  sealed?: boolean;
  orders?: Array<FlankOrder>;
  over?: boolean;
}
