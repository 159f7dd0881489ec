// Generated from the Python types by `make types`. Do not edit.
export type Answer = Update | Snapshot;
export type Attack = "shield" | "sorcery" | "sword";
export type Command = Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell | BuyBack | Brew | Improve | Infuse | TakePerk | Dye | NewGame | UseTrick | TryAgain | SetDifficulty | StartRun | StartDaily | ResumeRun | EndRun;
export type DuelCommand = Search | Reply | Dismiss | Spar | Challenge | Join | Cancel | DuelPick | Forfeit | Emote | Peek;
export type Gait = "glide" | "run" | "walk";
export type GameEvent = Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan | Bitten | RoundPlayed | PhaseBegan | FightEnded | Opened | TrickUsed | HeartsChanged | RelicTaken | RunWon | RosetteEarned | MusicChanged | Covered | FightResumed;
export type Gesture = "bow" | "cheer" | "fall" | "flinch" | "hop" | "laugh" | "nod" | "pocket" | "point" | "rise" | "shake" | "shield" | "shiver" | "show" | "shrug" | "sorcery" | "stomp" | "sword" | "wave";
export type Grip = "armour" | "charm" | "hat" | "outfit" | "pack" | "prop" | "shield" | "snack" | "sorcery" | "sword";
export type OverlayView = VictoryView | DefeatView | LootView | LevelUpView | PrizeView | ShopView | KettleView | GateView | DraftView | CampfireView | PedlarView | RunWonView | HomecomingView | SmithView | PerkChoiceView;
export type Result = "draw" | "loss" | "win";
export type Slot = "armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword";
export type Wing = "left" | "right";
export interface AccountSummary {
  game: SaveSummary | null;
  has_key: boolean;
  devices: number;
  kept: Record<string, SaveSummary | null>;
  by_key: Array<string>;
  closed: Array<"deleted" | "revoked">;
  most: number;
  holdings: DataCounts;
}
export interface ActorView {
  look: Look;
  x: number;
  facing: "left" | "right";
  face?: string;
  depth?: number;
  phase?: number;
  fallen?: boolean;
}
export interface BagView {
  items: Record<string, ItemView>;
  bestiary: Record<string, BeastView>;
  unmet: number;
  journal?: JournalView | null;
  silhouettes?: Record<string, Look>;
}
export interface Balked {
  type: "balked";
  text: string;
}
export interface BeastView {
  name: string;
  about: string;
  level: number;
  health: number;
  look: Look;
  seen: ByAttack_int;
  beaten: number;
  element?: string | null;
  hints?: Array<HintView>;
  opening?: string;
  power?: ByAttack_int | null;
  mitigation?: ByAttack_int | null;
  effects?: Array<string>;
}
export interface Bitten {
  type: "bitten";
  damage: number;
  health: number;
}
export interface Brew {
  type: "brew";
  mix: Array<string>;
}
export interface Buy {
  type: "buy";
  item: string;
}
export interface BuyBack {
  type: "buy-back";
  item: string;
}
export interface ByAttack_MoveView {
  sword: MoveView;
  shield: MoveView;
  sorcery: MoveView;
}
export interface ByAttack_int {
  sword: number;
  shield: number;
  sorcery: number;
}
export interface CabinetView {
  rosettes: Array<RosetteView>;
}
export interface CampfireChoiceView {
  hearts?: number;
  attack?: "shield" | "sorcery" | "sword" | null;
  power?: number;
}
export interface CampfireView {
  type: "campfire";
  choices: Array<CampfireChoiceView>;
}
export interface Cancel {
  type: "cancel";
}
export interface Challenge {
  type: "challenge";
}
export interface Choose {
  type: "choose";
  index: number;
}
export interface Continue {
  type: "continue";
}
export interface Covered {
  type: "covered";
  fade?: "dark" | "white" | null;
  picture?: string | null;
}
export interface CreditView {
  heading: string;
  lines: Array<string>;
  parade: Array<Look>;
}
export interface CurtainRose {
  type: "curtain";
  stage: StageView;
}
export interface DailyView {
  state: "open" | "tried" | "unranked";
  kit: KitView;
  depth?: number;
  won?: boolean;
}
export interface DataCounts {
  games: number;
  copies: number;
  links: number;
  replays: number;
  notes: number;
  riddles: number;
  tables: number;
  ranked: boolean;
}
export interface DefeatView {
  type: "defeat";
  ending: "escaped" | "lost" | "ran";
  foe: string;
  coins: number;
  no_replay?: boolean;
  can_retry?: boolean;
  hints?: Array<HintView>;
  seen?: ByAttack_int | null;
}
export interface Dismiss {
  type: "dismiss";
}
export interface DraftView {
  type: "draft";
  relics: Array<RelicView>;
}
export interface DuelPick {
  type: "pick";
  duel: string;
  round: number;
  attack: "shield" | "sorcery" | "sword";
}
export interface DuelRecord {
  rating: number;
  wins: number;
  losses: number;
}
export interface DuelResult {
  outcome: "lost" | "void" | "won";
  cause: "felled" | "idle" | "left" | "ran" | "server" | "stalemate";
  coins?: number;
  rating?: number | null;
  change?: number;
  items?: Array<ItemView>;
  replay?: string | null;
}
export interface DuelStatus {
  open?: boolean;
  banner?: string;
  searching?: boolean;
  others?: number;
  spar_ms?: number | null;
  record?: DuelRecord | null;
  challenge?: string | null;
  invitation?: RivalView | null;
  awaiting?: RivalView | null;
  offer?: OfferView | null;
  duel?: DuelView | null;
  notice?: "declined" | "dropped" | "expired" | "lapsed" | "server" | null;
  refused?: "busy" | "crowded" | "malformed" | "no-challenge" | "not-now" | "own-challenge" | "too-fast" | "trouble" | null;
}
export interface DuelView {
  id: string;
  kind: "challenge" | "draft" | "rated" | "sparring" | "unrated";
  version: number;
  view: View;
  events: Array<Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan | Bitten | RoundPlayed | PhaseBegan | FightEnded | Opened | TrickUsed | HeartsChanged | RelicTaken | RunWon | RosetteEarned | MusicChanged | Covered | FightResumed>;
  ms: number;
  full_ms: number;
  beat_ms: number;
  emotes: Array<string>;
  missed: [number, number];
  picked?: "shield" | "sorcery" | "sword" | null;
  foe_picked?: boolean;
  foe_away?: boolean;
  emoted?: Array<Emoted>;
  result?: DuelResult | null;
  kept_files?: Record<string, string>;
}
export interface Dye {
  type: "dye";
  part: string;
  colour: string;
}
export interface ElementDefinition {
  beats?: Array<string>;
  name?: string;
  icon?: string;
  colour?: string;
  impact?: "flame" | "spikes" | "splash" | "whirl" | null;
  sound?: string;
}
export interface Emote {
  type: "emote";
  duel: string;
  index: number;
}
export interface Emoted {
  who: "foe" | "hero";
  number: number;
  text: string;
  gesture: "bow" | "cheer" | "fall" | "flinch" | "hop" | "laugh" | "nod" | "pocket" | "point" | "rise" | "shake" | "shield" | "shiver" | "show" | "shrug" | "sorcery" | "stomp" | "sword" | "wave";
}
export interface EndRun {
  type: "end-run";
}
export interface Enter {
  type: "enter";
}
export interface Equip {
  type: "equip";
  item: string;
}
export interface Exited {
  type: "exited";
  id: string;
  wing?: "left" | "right" | null;
  gait?: "glide" | "run" | "walk";
  together?: boolean;
}
export interface FightBegan {
  type: "fight";
  stage: StageView;
  fight: FightView;
  sound: string;
  quip?: string;
}
export interface FightEnded {
  type: "ended";
  ending: "escaped" | "lost" | "ran" | "won";
  quip?: string;
}
export interface FightResumed {
  type: "resumed";
  stage: StageView;
  fight: FightView;
}
export interface FightView {
  hero: FighterView;
  foe: FighterView;
  round: number;
  epithet?: string;
  ending?: "escaped" | "lost" | "ran" | "won" | null;
  tell?: "shield" | "sorcery" | "sword" | null;
  ruled_out?: "shield" | "sorcery" | "sword" | null;
  barred?: "shield" | "sorcery" | "sword" | null;
  reversed_triangle?: boolean;
  stakes?: number;
  running_costs?: number;
  running_ends_run?: boolean;
  evidence?: boolean;
  page?: string;
  history?: string;
  beats?: ["shield" | "sorcery" | "sword", "shield" | "sorcery" | "sword", "shield" | "sorcery" | "sword"] | null;
  draws_feed?: boolean;
  wavers?: boolean;
  tossed?: boolean;
  guarded?: "shield" | "sorcery" | "sword" | null;
  spotted?: "alternates" | "cycles" | "repeats" | null;
  tricks?: Array<TrickView>;
  idle_tricks?: Array<"brace" | "double" | "heal" | "peek" | "sharpen" | "shove">;
  full_nerve?: number;
}
export interface FighterView {
  actor: string;
  name: string;
  level: number;
  health: number;
  full_health: number;
  moves: ByAttack_MoveView;
  hurt_sound?: string;
  element?: string | null;
  stored?: number;
  mitigation?: ByAttack_int | null;
  damage?: [number, number, number] | null;
  nerve?: number;
  armed?: "brace" | "double" | "heal" | "peek" | "sharpen" | "shove" | null;
  trick?: TrickView | null;
  notches?: Array<number>;
  unblocked?: [number, number, number] | null;
  backlash?: [number, number, number] | null;
  effects?: Array<string>;
  mirrored?: Array<string>;
  says?: string;
  tosses?: number | null;
  statuses?: Array<StatusView>;
  timers?: Array<TimerView>;
}
export interface Fired {
  who: "foe" | "hero";
  name: string;
  do: "block" | "boost" | "cure" | "endure" | "gain" | "heal" | "hurt" | "inflict" | "nerve" | "pierce" | "reflect" | "reverse" | "rule-out" | "stakes" | "steal" | "store" | "suffer";
  amount: number;
  late?: boolean;
}
export interface Forfeit {
  type: "run";
  duel: string;
}
export interface Frame {
  stage: StageView;
  fight: FightView;
}
export interface GateView {
  type: "gate";
  name: string;
  kits: Array<KitView>;
  tiers: Array<string>;
  open_tier: number;
  daily: DailyView;
  left?: RunView | null;
}
export interface Gestured {
  type: "gestured";
  id: string;
  gesture: "bow" | "cheer" | "fall" | "flinch" | "hop" | "laugh" | "nod" | "pocket" | "point" | "rise" | "shake" | "shield" | "shiver" | "show" | "shrug" | "sorcery" | "stomp" | "sword" | "wave";
  together?: boolean;
}
export interface Go {
  type: "go";
  direction: "down" | "left" | "right" | "up";
}
export interface GoHome {
  type: "home";
}
export interface HeartsChanged {
  type: "hearts";
  amount: number;
  hearts: number;
}
export interface HeroView {
  name: string;
  look: Look;
  level: number;
  health: number;
  xp: number;
  xp_needed: number;
  coins: number;
  worn: Partial<Record<"armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword", ItemView>>;
  perks?: Array<PerkView>;
}
export interface HintView {
  phase: number;
  text: string;
  plain?: boolean;
}
export interface HomecomingView {
  type: "homecoming";
  depth: number;
  daily: boolean;
  ending?: "gave-up" | "lost" | "won";
  foe?: string;
  run?: RunView | null;
  fights?: number;
  coins?: number;
  xp?: number;
}
export interface Improve {
  type: "improve";
  item: string;
}
export interface Infuse {
  type: "infuse";
  item: string;
  element: string;
}
export interface InfusionView {
  price: number;
  spirits: number;
  held: Record<string, number>;
}
export interface ItemView {
  id: string;
  name: string;
  about: string;
  art: string;
  slot?: "armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword" | null;
  level?: number;
  power?: number | null;
  mitigation?: ByAttack_int | null;
  element?: string | null;
  effects?: Array<string>;
  price?: number | null;
  health?: number;
  improved?: number;
  count?: number | null;
}
export interface Join {
  type: "join";
  code: string;
}
export interface JournalView {
  quests: Record<string, QuestView>;
  secrets: Record<string, SecretsView>;
}
export interface KeeperView {
  name: string;
  look: Look;
}
export interface KettleView {
  type: "kettle";
  name: string;
  greeting: string;
  spirits: Record<string, number>;
  library: Array<SpellView>;
  unmade: number;
  look?: Look | null;
  failed?: "known" | "nothing" | "too-strong" | null;
  hint?: string;
  needs?: number;
}
export interface KitView {
  id: string;
  name: string;
  about: string;
  look: Look;
  hearts: number;
  power: ByAttack_int;
  relics: Array<RelicView>;
  tricks: Array<string>;
  needs_tier?: number;
}
export interface LetterView {
  greeting: string;
  paragraphs: Array<Array<Span>>;
  enclosed: string | null;
}
export interface LevelUpView {
  type: "level-up";
  level: number;
  health: number;
  power: number;
  unlocks: Array<ItemView>;
  choice?: PerkChoiceView | null;
}
export interface LineView {
  key: string;
  actor: string;
  name: string;
  spans: Array<Span>;
  voice: Voice;
}
export interface LockedChoiceView {
  before: number;
  text: string;
  why: string;
}
export interface Look {
  art: string;
  colours?: Record<string, string>;
  gear?: Partial<Record<"armour" | "charm" | "hat" | "outfit" | "pack" | "prop" | "shield" | "snack" | "sorcery" | "sword", string>>;
  size?: number;
  top?: number | null;
}
export interface LootView {
  type: "loot";
  items: Array<ItemView>;
  coins: number;
}
export interface MapView {
  id: string;
  name: string;
  tune: string;
  here: string;
  nodes: Record<string, NodeView>;
  leads: Array<[string, string]>;
  goal: string;
  can_enter?: boolean;
  can_go_home?: boolean;
  bag_calls?: boolean;
  goal_node?: string | null;
  goal_by_home?: boolean;
  props?: Array<number>;
}
export interface MoveView {
  art: string | null;
  power: number;
  sound: string;
  matchup?: "even" | "immune" | "strong" | "weak";
  element?: string | null;
  swing?: "chop" | "slap" | "throw" | "thrust";
}
export interface MusicChanged {
  type: "music";
  tune: string;
}
export interface NewGame {
  type: "new-game";
}
export interface NodeView {
  kind: "encounter" | "event" | "exit" | "location" | "path" | "secret" | "settlement" | "treasure";
  name?: string;
  done?: boolean;
  visited?: boolean;
  locked?: boolean;
  sparkles?: boolean;
  reachable?: boolean;
  creature?: Look | null;
  sound?: string | null;
  colour?: string | null;
  service?: "kettle" | "shop" | "smith" | null;
  news?: boolean;
  role?: "boss" | "campfire" | "chest" | "elite" | "event" | "fight" | "guardian" | "pedlar" | null;
  closed?: boolean;
}
export interface OfferView {
  id: string;
  kind: "challenge" | "draft" | "rated" | "sparring" | "unrated";
  rival: RivalView;
  ms: number;
  full_ms: number;
  accepted?: boolean;
}
export interface Opened {
  type: "opened";
  sound?: string | null;
}
export interface PastRiddle {
  day: string;
  score?: number | null;
}
export interface Paused {
  type: "paused";
  ms: number;
}
export interface PedlarView {
  type: "pedlar";
  wares: Array<PedlarWareView>;
  greeting?: string;
  keeper?: KeeperView | null;
}
export interface PedlarWareView {
  price: number;
  relic?: RelicView | null;
  hearts?: number;
  sold?: boolean;
}
export interface Peek {
  type: "peek";
  code: string;
}
export interface PerkChoiceView {
  type: "perk";
  level: number;
  perks: Array<PerkView>;
}
export interface PerkView {
  id: string;
  name: string;
  about: string;
  art: string;
}
export interface PhaseBegan {
  type: "phase";
  actor: ActorView;
  quip: string;
  stage?: StageView | null;
  name?: string;
}
export interface Pick {
  type: "pick";
  attack: "shield" | "sorcery" | "sword";
}
export interface Placed {
  type: "placed";
  id: string;
  actor: ActorView;
  wing?: "left" | "right" | null;
  gait?: "glide" | "run" | "walk";
  together?: boolean;
}
export interface PrizeView {
  type: "prize";
  items: Array<ItemView>;
}
export interface QuestView {
  name: string;
  entries: Array<string>;
  chapter?: number;
  done?: boolean;
  order?: number;
}
export interface RecordedStep {
  events: Array<FightBegan | Bitten | RoundPlayed | TrickUsed | PhaseBegan | FightEnded>;
  frame: Frame;
}
export interface Refused {
  type: "refused";
  reason: "bad-name" | "barred" | "crowded" | "games-full" | "malformed" | "no-link" | "no-table" | "no-way" | "not-for-sale" | "not-now" | "not-yours" | "oversized" | "stale" | "table-begun" | "table-full" | "table-unreadable" | "too-dear" | "too-low" | "too-many-tables" | "too-often" | "trouble" | "unreadable";
}
export interface RelicTaken {
  type: "relic";
  relic: string;
}
export interface RelicView {
  id: string;
  name: string;
  about: string;
  art: string;
  count?: number;
}
export interface Reply {
  type: "reply";
  offer: string;
  accept: boolean;
}
export interface Request {
  version: number;
  command: Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell | BuyBack | Brew | Improve | Infuse | TakePerk | Dye | NewGame | UseTrick | TryAgain | SetDifficulty | StartRun | StartDaily | ResumeRun | EndRun;
}
export interface ResumeRun {
  type: "resume-run";
}
export interface RiddleResult {
  rule: Array<RuleLine>;
  score: number;
  scores: Array<number>;
  streak: number;
  best_streak: number;
}
export interface RiddleStatus {
  day: string;
  difficulty: number;
  difficulty_name: string;
  state: "failed" | "new" | "playing" | "solved";
  streak: number;
}
export interface RiddleView {
  day: string;
  today: string;
  difficulty_name: string;
  hint: string;
  state: "failed" | "new" | "playing" | "solved";
  step: RecordedStep;
  history: string;
  rounds: number;
  practice?: boolean;
  stale?: boolean;
  result?: RiddleResult | null;
  rosettes?: Array<RosetteEarned>;
  past?: Array<PastRiddle>;
}
export interface RivalView {
  name: string;
  level: number;
  look: Look;
  rating?: number | null;
}
export interface RosetteEarned {
  type: "rosette";
  name: string;
  art: string;
  colour: string;
}
export interface RosetteView {
  id: string;
  name: string;
  about: string;
  art: string;
  colour: string;
  earned?: boolean;
  says?: string;
  progress?: [number, number] | null;
}
export interface RoundPlayed {
  type: "round";
  picks: ["shield" | "sorcery" | "sword", "shield" | "sorcery" | "sword"];
  result: "draw" | "loss" | "win";
  health: [number, number];
  damage?: number;
  mitigated?: number;
  matchup?: "even" | "immune" | "strong" | "weak";
  element?: string | null;
  fired?: Array<Fired>;
  quip?: string;
  feint?: boolean;
  restarted?: boolean;
  midway?: [number, number] | null;
}
export interface RuleLine {
  when: string;
  does: string;
  picks?: Array<"shield" | "sorcery" | "sword">;
  rounds?: Array<number>;
}
export interface RunAway {
  type: "run";
}
export interface RunView {
  depth: number;
  depths: number;
  tier: number;
  hearts: number;
  full_hearts: number;
  purse: number;
  kit: string;
  power: ByAttack_int;
  relics: Array<RelicView>;
  daily?: boolean;
  won?: boolean;
}
export interface RunWon {
  type: "run-won";
  tier: number;
  kit: string;
  daily: boolean;
}
export interface RunWonView {
  type: "run-won";
  run: RunView;
  foe: string;
  tier_opened?: number;
  kits_opened?: Array<KitView>;
}
export interface SaveComparison {
  current: SaveSummary | null;
  offered: SaveSummary | null;
  foreign?: boolean;
}
export interface SaveSummary {
  name: string;
  level: number;
  place: string;
  look: Look;
  loaded: boolean;
  drafted: boolean;
  played: string | null;
}
export interface SceneView {
  line?: LineView | null;
  letter?: LetterView | null;
  arrows?: Array<"down" | "left" | "right" | "up">;
  choices?: Array<string>;
  locked?: Array<LockedChoiceView>;
  moves?: ByAttack_MoveView | null;
  credits?: Array<CreditView>;
  journal?: string | null;
}
export interface Search {
  type: "search";
  on: boolean;
}
export interface SecretsView {
  name: string;
  found: Array<string>;
  total: number;
  order?: number;
}
export interface Sell {
  type: "sell";
  item: string;
}
export interface SetDifficulty {
  type: "difficulty";
  level: "hard" | "normal" | "story";
}
export interface ShopView {
  type: "shop";
  name: string;
  greeting: string;
  buys: boolean;
  stock: Array<ItemView>;
  owned: Array<string>;
  offers: Array<ItemView>;
  sold?: Array<ItemView>;
  keeper?: KeeperView | null;
}
export interface Sign {
  type: "sign";
  name: string;
}
export interface SmithJobView {
  item: ItemView;
  level?: number;
  infusable?: boolean;
}
export interface SmithView {
  type: "smith";
  name: string;
  greeting: string;
  jobs: Array<SmithJobView>;
  keeper?: KeeperView | null;
  infusion?: InfusionView | null;
}
export interface Snapshot {
  type: "snapshot";
  version: number;
  content: string;
  view?: View | null;
  refused?: "bad-name" | "barred" | "crowded" | "games-full" | "malformed" | "no-link" | "no-table" | "no-way" | "not-for-sale" | "not-now" | "not-yours" | "oversized" | "stale" | "table-begun" | "table-full" | "table-unreadable" | "too-dear" | "too-low" | "too-many-tables" | "too-often" | "trouble" | "unreadable" | null;
}
export interface Sounded {
  type: "sounded";
  sound: string;
}
export interface Span {
  text: string;
  styles?: Array<"big" | "blue" | "fear" | "gold" | "green" | "italic" | "purple" | "red" | "shout" | "small">;
  pause?: boolean;
}
export interface Spar {
  type: "spar";
}
export interface SpellView {
  item: ItemView;
  mix: Array<string>;
}
export interface StageView {
  art: string;
  tune: string;
  actors: Record<string, ActorView>;
  fade?: "dark" | "white" | null;
  picture?: string | null;
}
export interface StartDaily {
  type: "start-daily";
}
export interface StartRun {
  type: "start-run";
  kit: string;
  tier: number;
}
export interface StatusView {
  name: string;
  about: string;
  icon: string;
  colour?: string;
  rounds?: number;
}
export interface TakePerk {
  type: "perk";
  perk: string;
}
export interface TimerView {
  name: string;
  about: string;
  do: "block" | "boost" | "cure" | "endure" | "gain" | "heal" | "hurt" | "inflict" | "nerve" | "pierce" | "reflect" | "reverse" | "rule-out" | "stakes" | "steal" | "store" | "suffer";
  due?: number;
}
export interface TitleView {
  stage: StageView;
  name: string;
  level: number;
  place: string;
  goal: string;
  foe?: string;
  rosettes?: [number, number] | null;
  saved_games?: number;
  run_waits?: boolean;
  to_wilds?: Array<Sign | Continue | Go | Choose | Pick | RunAway | Walk | Enter | GoHome | Equip | Unequip | Buy | Sell | BuyBack | Brew | Improve | Infuse | TakePerk | Dye | NewGame | UseTrick | TryAgain | SetDifficulty | StartRun | StartDaily | ResumeRun | EndRun>;
}
export interface TrickUsed {
  type: "trick";
  who: "foe" | "hero";
  do: "brace" | "double" | "heal" | "peek" | "sharpen" | "shove";
  name: string;
  amount: number;
  health: [number, number];
  quip?: string;
}
export interface TrickView {
  do: "brace" | "double" | "heal" | "peek" | "sharpen" | "shove";
  name: string;
  about: string;
  amount: number;
}
export interface TryAgain {
  type: "try-again";
}
export interface Unequip {
  type: "unequip";
  slot: "armour" | "charm" | "hat" | "outfit" | "shield" | "snack" | "sorcery" | "sword";
}
export interface Update {
  type: "update";
  version: number;
  events: Array<Refused | Walked | Balked | CurtainRose | Placed | Exited | Gestured | Sounded | Paused | FightBegan | Bitten | RoundPlayed | PhaseBegan | FightEnded | Opened | TrickUsed | HeartsChanged | RelicTaken | RunWon | RosetteEarned | MusicChanged | Covered | FightResumed>;
  patch: Record<string, unknown>;
  language?: string;
}
export interface UseTrick {
  type: "trick";
  do: "brace" | "double" | "heal" | "peek" | "sharpen" | "shove";
}
export interface VictoryView {
  type: "victory";
  xp: number;
  coins: number;
  spirit?: string | null;
  no_replay?: boolean;
}
export interface View {
  screen: "combat" | "map" | "story";
  hero: HeroView;
  ahead: Array<string>;
  bag?: BagView | null;
  map?: MapView | null;
  stage?: StageView | null;
  scene?: SceneView | null;
  fight?: FightView | null;
  overlay?: VictoryView | DefeatView | LootView | LevelUpView | PrizeView | ShopView | KettleView | GateView | DraftView | CampfireView | PedlarView | RunWonView | HomecomingView | SmithView | PerkChoiceView | null;
  difficulty?: "hard" | "normal" | "story" | null;
  run?: RunView | null;
}
export interface Voice {
  pitch: number;
  pace: number;
  timbre: "gruff" | "reedy" | "round" | "squeaky";
}
export interface Walk {
  type: "walk";
  node: string;
}
export interface Walked {
  type: "walked";
  path: Array<string>;
}
