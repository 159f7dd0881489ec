// Generated from the Python types by `make types`. Do not edit.
export type AmbitionMove = AmbitionPlay | AmbitionSay | AmbitionAnswer;
export type AmbitionEvent = AmbitionSaid | AmbitionAnswered | AmbitionTurn;
export interface AmbitionAnswer {
  type: "answer";
  to: number;
  offer: "claim" | "plea" | "plot" | "share" | "swap" | "truce";
  reply: "no" | "no-card" | "no-need" | "no-trust" | "yes";
}
export interface AmbitionAnswered {
  type: "answered";
  offer: AmbitionOffer;
  reply: "no" | "no-card" | "no-need" | "no-trust" | "yes";
}
export interface AmbitionMemory {
  by: number;
  to: number;
  deed: "asked" | "betrayed" | "crossed" | "helped" | "hurt" | "kept" | "praise" | "sorry" | "warn" | "yielded";
  times: number;
  turn: number;
}
export interface AmbitionOffer {
  by: number;
  to: number;
  kind: "claim" | "plea" | "plot" | "share" | "swap" | "truce";
  turns: number;
  victim?: number | null;
}
export interface AmbitionOpening {
  phrase: "claim" | "plea" | "plot" | "praise" | "share" | "sorry" | "swap" | "truce" | "warn";
  to: Array<number>;
  to_all?: boolean;
  turns?: number | null;
  victim?: number | null;
}
export interface AmbitionOption {
  play: AmbitionPlay;
  steps: number;
  spoilt_steps?: number | null;
  keeps?: boolean;
  breaks?: boolean;
}
export interface AmbitionOutcome {
  seat: number;
  play: AmbitionPlay;
  steps: number;
  spoilt_by: Array<number>;
  start: number;
  landed: number;
  end: number;
}
export interface AmbitionPlay {
  type: "play";
  card: "help" | "hurt" | "quandary";
  way: "good" | "me";
  target?: number | null;
}
export interface AmbitionPromise {
  by: number;
  to: number;
  duty: "help" | "hurt" | "share" | "spare" | "yield";
  until: number;
  victim?: number | null;
}
export interface AmbitionRacer {
  space: number;
  record: AmbitionRecord;
  ready?: boolean;
  addressed?: boolean;
  home_on?: number | null;
  place?: number | null;
}
export interface AmbitionRecord {
  kept?: number;
  broken?: number;
  helps?: number;
  hurts?: number;
  grabs?: number;
}
export interface AmbitionSaid {
  type: "said";
  seat: number;
  phrase: "claim" | "plea" | "plot" | "praise" | "share" | "sorry" | "swap" | "truce" | "warn";
  to?: number | null;
  victim?: number | null;
}
export interface AmbitionSay {
  type: "say";
  phrase: "claim" | "plea" | "plot" | "praise" | "share" | "sorry" | "swap" | "truce" | "warn";
  to?: number | null;
}
export interface AmbitionSlope {
  first: number;
  last: number;
  steps: number;
}
export interface AmbitionTurn {
  type: "turn";
  turn: number;
  outcomes: Array<AmbitionOutcome>;
  verdicts: Array<AmbitionVerdict>;
}
export interface AmbitionVerdict {
  turn: number;
  by: number;
  to: Array<number>;
  duty: "help" | "hurt" | "share" | "spare" | "yield";
  kept: boolean;
}
export interface AmbitionView {
  seat: number;
  turn: number;
  turns: number;
  goal: number;
  slopes: Array<AmbitionSlope>;
  racers: Array<AmbitionRacer>;
  hand: Array<"help" | "hurt" | "quandary">;
  options: Array<AmbitionOption>;
  openings: Array<AmbitionOpening>;
  offers: Array<AmbitionOffer>;
  promises: Array<AmbitionPromise>;
  memories: Array<AmbitionMemory>;
  choice?: AmbitionPlay | null;
  reconsider?: boolean;
  last?: AmbitionTurn | null;
  betrayals?: Array<AmbitionVerdict>;
  over?: boolean;
}
