// Generated from the Python types by `make types`. Do not edit.
export type TavernCommand = LookAtRoom | SitDown | JoinTable | LearnLesson | Heartbeat | PlayAgain | StartGame | MakeMove | SayPhrase | SendChat | TakeName | LeaveTable;
export interface ChatLine {
  id: number;
  seat: number;
  text: string;
}
export interface GameListing {
  id: string;
  name: string;
  blurb: string;
  seats: number;
  regulars: Array<string>;
  wins: number;
  coins: number;
  prizes: Array<PrizeView>;
  unfinished?: string | null;
  unreadable?: boolean;
}
export interface Heartbeat {
  type: "beat";
}
export interface HelpPage {
  title: string;
  text: string;
  picture?: string | null;
}
export interface JoinTable {
  type: "join";
  code: string;
}
export interface LearnLesson {
  type: "learn";
  game: string;
  lesson: string;
}
export interface LeaveTable {
  type: "leave";
}
export interface Look {
  art: string;
  colours?: Record<string, string>;
  gear?: Partial<Record<"armour" | "charm" | "hat" | "outfit" | "pack" | "prop" | "shield" | "snack" | "sorcery" | "sword", string>>;
  size?: number;
  top?: number | null;
}
export interface LookAtRoom {
  type: "room";
}
export interface MakeMove {
  type: "move";
  turn: number;
  move: unknown;
}
export interface PlayAgain {
  type: "again";
}
export interface PrizeView {
  name: string;
  art: string;
  wins: number;
}
export interface RegularView {
  id: string;
  name: string;
  about: string;
  look: Look;
  voice: Voice;
}
export interface ReplayStep {
  events: Array<unknown>;
  view: unknown;
  lineup: number;
}
export interface RoomView {
  name: string;
  stage: string;
  tune: string;
  sounds: Record<string, string>;
  phrases: Record<string, string>;
  regulars: Array<RegularView>;
  games: Array<GameListing>;
  player: string;
  look: Look;
}
export interface RosetteEarned {
  type: "rosette";
  name: string;
  art: string;
  colour: string;
}
export interface SayPhrase {
  type: "say";
  phrase: string;
}
export interface SeatView {
  name: string;
  look: Look | null;
  voice: Voice;
  regular?: string | null;
  open?: boolean;
  away?: boolean;
  stand_in?: boolean;
  again?: boolean;
}
export interface SendChat {
  type: "chat";
  text: string;
}
export interface SitDown {
  type: "sit";
  game: string;
  invite?: boolean;
  seat?: number;
  regulars?: Array<string>;
}
export interface Spoke {
  type: "spoke";
  seat: number;
  text: string;
  cue: string;
}
export interface StartGame {
  type: "start";
}
export interface TableReplay {
  game: string;
  seat: number;
  lineups: Array<Array<SeatView>>;
  steps: Array<ReplayStep>;
  winners: Array<number>;
}
export interface TableResult {
  winners: Array<number>;
  coins: number;
  items: Array<PrizeView>;
  rosettes: Array<RosetteEarned>;
  replay: string;
}
export interface TableTexts {
  name: string;
  blurb: string;
  words: Record<string, string>;
  help: Array<HelpPage>;
  lessons: Record<string, string>;
  sounds: Record<string, string>;
  learnt: Array<string>;
}
export interface TableView {
  code: string;
  game: string;
  version: number;
  seat: number;
  host: number;
  invited: boolean;
  phase: "gathering" | "over" | "playing";
  seats: Array<SeatView>;
  turn: number;
  waiting_for: Array<number>;
  events: Array<unknown>;
  chat: Array<ChatLine>;
  view?: unknown;
  seconds_left?: number | null;
  result?: TableResult | null;
  next?: string | null;
}
export interface TakeName {
  type: "rename";
  name: string;
}
export interface TavernAnswer {
  room?: RoomView | null;
  table?: TableView | null;
  refused?: "bad-name" | "barred" | "crowded" | "games-full" | "malformed" | "no-link" | "no-table" | "no-way" | "not-for-sale" | "not-now" | "not-yours" | "oversized" | "stale" | "table-begun" | "table-full" | "table-unreadable" | "too-dear" | "too-low" | "too-many-tables" | "too-often" | "trouble" | "unreadable" | null;
}
export interface TavernStart {
  room: RoomView;
  code: string | null;
  transports: Array<string>;
}
export interface Voice {
  pitch: number;
  pace: number;
  timbre: "gruff" | "reedy" | "round" | "squeaky";
}
