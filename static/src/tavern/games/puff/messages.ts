// Generated from the Python types by `make types`. Do not edit.
export type PuffMove = PuffEquip | PuffGo;
export type PuffEvent = PuffBegan | PuffWalked | PuffRested | PuffStruck | PuffRoundEnded;
export interface PuffAim {
  attack: string;
  target: number;
  stamina: number;
  dice: number;
  defence: number;
  percent: number;
  damage: number;
  guarded?: boolean;
  surrounded?: boolean;
}
export interface PuffAttackCard {
  id: string;
  cost: number;
  damage: number;
  nearest: number;
  farthest: number;
  strikes: number;
  sweeps: boolean;
  winds: number;
}
export interface PuffBegan {
  type: "began";
  figures: Array<PuffFigure>;
}
export interface PuffBoard {
  columns: number;
  rows: number;
  blocked: Array<number>;
  mat: Array<number>;
}
export interface PuffEquip {
  type: "equip";
  gear: Record<string, PuffGear>;
  ready?: boolean;
}
export interface PuffFigure {
  id: number;
  kind: string;
  side: "blue" | "red";
  gear: PuffGear;
  square: number;
  health: number;
  stamina: number;
  most_stamina: number;
  ready: boolean;
  last_hit_by?: number | null;
}
export interface PuffGear {
  armour: string;
  weapon: string;
}
export interface PuffGo {
  type: "go";
  figure: number;
  to: number;
  attack?: string | null;
  target?: number | null;
}
export interface PuffKind {
  id: string;
  side: "blue" | "red";
  rank: number;
  defence: number;
  health: number;
  speed: number;
  attacks: Array<PuffAttackCard>;
  outfits: Array<PuffOutfit>;
  usual_gear: PuffGear;
}
export interface PuffOption {
  figure: number;
  to: number;
  stamina: number;
  aims?: Array<PuffAim>;
}
export interface PuffOutfit {
  gear: PuffGear;
  stamina: number;
  protection: number;
  damage: number;
}
export interface PuffRested {
  type: "rested";
  figure: PuffFigure;
}
export interface PuffRoll {
  faces: Array<number>;
  dice: number;
  lost: number;
  successes: number;
}
export interface PuffRoundEnded {
  type: "round";
  figures: Array<PuffFigure>;
  slice_for?: "blue" | "red" | null;
}
export interface PuffStruck {
  type: "struck";
  figure: PuffFigure;
  target: PuffFigure;
  attack: string;
  roll: PuffRoll;
  defence: number;
  hit: boolean;
  damage: number;
  wounds: number;
  protection?: PuffRoll | null;
  guard?: PuffFigure | null;
}
export interface PuffView {
  phase: "fight" | "gear" | "over";
  side: "blue" | "red";
  to_move: boolean;
  board: PuffBoard;
  kinds: Array<PuffKind>;
  figures: Array<PuffFigure>;
  options: Array<PuffOption>;
  slices: Partial<Record<"blue" | "red", number>>;
  slices_to_win: number;
  round: number;
  rounds: number;
  success: number;
  gear: Record<string, PuffGear>;
  winner?: "blue" | "red" | null;
  victory?: "pie" | "rout" | "time" | null;
}
export interface PuffWalked {
  type: "walked";
  figure: PuffFigure;
  path: Array<number>;
}
