// biome-ignore-all format: generated from the Python types by `make types`. Do not edit.
export interface BalanceEntry {
  meeting: Encounter;
  now: BalanceRow | null;
  changed: boolean;
  before: BalanceRow | null;
}
export interface BalanceRow {
  enemy: string;
  map: string | null;
  kind: "boss" | "mandatory" | "random";
  exempt: boolean;
  glancer: WinRate;
  learner: WinRate;
  reader: WinRate;
  masher: WinRate;
  button: ButtonFigures;
  hits: number;
  trade_offs: number;
  informed_trade_offs: number;
  flags: Array<string>;
}
export interface Band {
  rounds: [number, number];
  glancer: [number, number];
  learner: [number, number];
  reader: [number, number];
}
export interface Beat {
  kind: "call" | "do" | "fight" | "say" | "shop";
  subject: string;
  text: string;
  when: string;
}
export interface Box {
  id: string;
  label?: string;
  beats?: Array<Beat>;
}
export interface Branch {
  start: string;
  end: string;
  text: string;
}
export interface BrowserError {
  message: string;
  times: number;
  games: number;
  last_seen: string;
}
export interface ButtonFigures {
  win: number;
  rounds: number;
  exact: boolean;
  attack: "shield" | "sorcery" | "sword";
}
export interface Campaign {
  entries: Array<BalanceEntry>;
  waiting: number;
  foes: Record<string, EnemySummary>;
  maps: Record<string, string>;
  bands: Partial<Record<"boss" | "mandatory" | "random", Band>>;
  slack: number;
}
export interface CastMember {
  kind: string;
  id: string;
  name: string;
  looks: Array<Look>;
  voice: Voice | null;
}
export interface Choices {
  maps: Record<string, MapChoice>;
  scenes: Record<string, Array<string>>;
  enemies: Record<string, string>;
  items: Record<string, ItemChoice>;
  flags: Array<string>;
  counters: Array<string>;
  levels: number;
}
export interface ContentStatus {
  content: string;
  problems: Array<Problem>;
}
export interface ContentVersion {
  version: string;
  since: string;
  publication: number | null;
  message: string;
}
export interface Encounter {
  enemy: string;
  map: string | null;
  kind: "boss" | "mandatory" | "random";
  hero: ReferenceHero;
}
export interface EnemySummary {
  name: string;
  look: Look;
}
export interface FightRecord {
  enemy: string;
  name: string;
  map: string;
  fought: number;
  won: number;
  lost: number;
  escaped: number;
  ran: number;
  win_rate: number | null;
  low: number | null;
  high: number | null;
  reader: number | null;
  masher: number | null;
  rounds: number | null;
  level: number;
  reference_level: number | null;
  map_id: string;
}
export interface FightReport {
  fights: Array<FightRecord>;
  looks: Record<string, Look>;
  waiting: number;
}
export interface Findings {
  faults: Array<Problem>;
  warnings: Array<Problem>;
  checking: boolean;
}
export interface FunnelStep {
  goal: string;
  reached: number;
  began_here: number;
  passed: number;
  got_no_further: number;
}
export interface GalleryContents {
  cast: Array<CastMember>;
  stage: string;
  stages: Array<string>;
  gear: Record<string, "armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword" | null>;
  tunes: Array<string>;
  sounds: Array<string>;
}
export interface Inspection {
  version: number;
  save: string;
  story: StoryFacts;
  coins: number;
  level: number;
  where: string;
  goal: string;
}
export interface InspectorEdit {
  undone?: Array<string>;
  coins?: number | null;
  level?: number | null;
  flags?: Array<string>;
  clear?: Array<string>;
  counters?: Record<string, number>;
  items?: Record<string, number>;
  done?: Array<string>;
}
export interface ItemChoice {
  name: string;
  slot: "armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword" | null;
  most: number;
}
export interface JumpPreview {
  jump: JumpStart;
  stage: string;
  hero: Look;
  foe: Look | null;
  story: StoryFacts;
  goal: string;
}
export interface JumpStart {
  map?: string | null;
  node?: string | null;
  enter?: boolean;
  scene?: string | null;
  label?: string | null;
  fight?: string | null;
  story?: boolean;
  level?: number | null;
  gear?: Array<string> | null;
  coins?: number;
  seed?: number;
  flags?: Array<string>;
  clear?: Array<string>;
  counters?: Record<string, number>;
  items?: Record<string, number>;
  done?: Array<string>;
}
export interface Look {
  art: string;
  colours?: Record<string, string>;
  gear?: Partial<Record<"armour" | "charm" | "hat" | "outfit" | "pack" | "prop" | "shield" | "snack" | "sorcery" | "sword", string>>;
  size?: number;
  top?: number | null;
}
export interface MapChoice {
  name: string;
  nodes: Record<string, string>;
}
export interface MapReport {
  places: Array<PlaceRecord>;
  maps: Record<string, string>;
  world: string;
}
export interface Name {
  kind: string;
  id: string;
  uses: number;
}
export interface Note {
  id: number;
  created: string;
  nickname: string | null;
  label: string | null;
  mood: number;
  words: string;
  content: string;
  place: string;
  width: number;
  height: number;
  commands: Array<Record<string, string | number>>;
  done: boolean;
}
export interface NoteCount {
  total: number;
  done: number;
}
export interface NotePage {
  notes: Array<Note>;
  count: NoteCount;
  labels: Array<string>;
  versions: Array<string>;
  publications: Array<Publication>;
}
export interface Overview {
  labels: Array<string>;
  versions: Array<ContentVersion>;
  players: number;
  copies: number;
  playing: number;
  finished: number;
  active_minutes: number;
  notes: number;
  notes_to_do: number;
  last_change: number;
}
export interface PlaceRecord {
  map: string;
  node: string;
  name: string;
  losses: number;
  stops: number;
}
export interface PlaytestView {
  label: string;
  open: boolean;
  starts: Array<StartLinkView>;
}
export interface Playtests {
  address: string;
  on_draft: boolean;
  content: string;
  live: number | null;
  trials: Array<PlaytestView>;
  publications: Array<Publication>;
}
export interface Problem {
  file: string;
  line: number;
  column: number;
  message: string;
  source?: string;
  skipped?: number;
}
export interface Publication {
  id: number;
  created: string;
  content: string;
  message: string;
  folder: string;
}
export interface PublishOutcome {
  publication: Publication;
  is_new: boolean;
}
export interface ReferenceHero {
  level: number;
  gear: Array<string>;
  upgrades?: Upgrades;
  flags?: Array<string>;
}
export interface ReplaySummary {
  id: string;
  foe: string;
  ending: string;
  rounds: number;
  created: string;
}
export interface Roster {
  testers: Array<Tester>;
  page: number;
  pages: number;
  errors: Array<BrowserError>;
}
export interface SceneGraph {
  boxes: Array<Box>;
  branches: Array<Branch>;
}
export interface SceneRecord {
  scene: string;
  times_played: number;
  median_seconds: number | null;
  mean_seconds: number | null;
  stops: number;
}
export interface StartLinkView {
  url: string;
  created: string;
  jump: JumpStart;
  testers: number;
}
export interface StoryEdit {
  flags?: Array<string>;
  clear?: Array<string>;
  counters?: Record<string, number>;
  items?: Record<string, number>;
  done?: Array<string>;
}
export interface StoryFacts {
  flags: Array<string>;
  counters: Record<string, number>;
  items: Record<string, number>;
  done: Array<string>;
}
export interface Tester {
  number: number;
  nickname: string;
  label: string;
  origin: "loaded" | "own" | "shared" | "start";
  place: string;
  doing: string;
  device: string;
  active_minutes: number;
  last_played: string;
  playing: boolean;
  version: string;
  errors: number;
  replays: number;
}
export interface TesterDetails {
  errors: Array<BrowserError>;
  replays: Array<ReplaySummary>;
}
export interface Upgrades {
  improved?: Array<[string, number]>;
  infused?: Array<[string, string]>;
  perks?: Array<string>;
}
export interface Uses {
  defined: Array<Problem>;
  used: Array<Problem>;
}
export interface Voice {
  pitch: number;
  pace: number;
  timbre: "gruff" | "reedy" | "round" | "squeaky";
}
export interface WinRate {
  win: number;
  rounds: number;
  exact: boolean;
}
