// Written by scripts/client_types.py. Change the Python types, and run it again.

export type Exchanged = State | Patch | Trial | Clash | Undo | Redo;

export interface State {
  version: number;
  latest: string[];
  names: string[];
  rules: PadRules;
  crib: Crib;
  start: number[] | null;
  dealer: number;
  wild: string | null;
  win: Win | null;
  over: boolean;
  playing_on: boolean;
  moved: boolean;
  table: string | null;
  from_table: string | null;
  done: Step[];
  undone: (Add | Correct | Remove | Deal | Rename | ChangeRules | Finish | GoOnline)[];
  rounds: Line[];
}
export interface PadRules {
  name: string;
  title: string;
  link: string;
  changes: {
    [k: string]: unknown;
  };
  target: number;
  rounds: number;
  wild_from: string;
}
/**
 * The engine's answers for every dealer and upcard, so that a page can go on unconnected.
 */
export interface Crib {
  next_dealers: number[];
  upcards: Upcard[];
}
export interface Upcard {
  rank: string;
  brings: number;
  wilds: string[];
  values: {
    [k: string]: number;
  };
}
export interface Win {
  seat: number;
  /**
   * How many rounds had been played. A sheet or a correction can leave more on the pad.
   */
  after: number;
}
/**
 * An edit that can be undone. For a deal, `dealer` and `wild` are what it replaced.
 */
export interface Step {
  edit: Add | Correct | Remove | Deal | Rename | ChangeRules | Finish | GoOnline;
  dealer: number | null;
  wild: string | null;
}
/**
 * A new round, which is known by this change's id from then on.
 *
 * `follows` is the round that was last when the scorer began this one, or "" if there was none.
 * It shows when two tabs or devices have both entered the same round.
 */
export interface Add {
  id: string;
  type: "add";
  entry: Totals | Tapped;
  follows: string | "" | null;
}
/**
 * A round as the players added it up.
 */
export interface Totals {
  kind: "totals";
  dealer: number | null;
  wild: string | null;
  /**
   * @maxItems 8
   */
  scores: number[];
  insisted: boolean;
}
/**
 * A round as its cards lay at the end, by seat, for the engine to add up.
 */
export interface Tapped {
  kind: "cards";
  dealer: number | null;
  wild: string;
  /**
   * @maxItems 8
   */
  melded: string[][];
  /**
   * @maxItems 8
   */
  left: string[][];
  went_out: number | null;
  insisted: boolean;
}
export interface Correct {
  id: string;
  type: "correct";
  round: string;
  entry: Totals | Tapped;
}
export interface Remove {
  id: string;
  type: "remove";
  round: string;
}
/**
 * Who deals the round that follows `after`, and what they turned up.
 */
export interface Deal {
  id: string;
  type: "deal";
  after: string | null;
  dealer: number;
  wild: string | null;
}
export interface Rename {
  id: string;
  type: "rename";
  /**
   * @maxItems 100
   */
  names: string[];
}
/**
 * Other house rules for the whole game. Tapped rounds are added up again by them.
 */
export interface ChangeRules {
  id: string;
  type: "rules";
  rules: {
    [k: string]: unknown;
  };
  name: string;
}
/**
 * The players agree to stop short of the target.
 */
export interface Finish {
  id: string;
  type: "finish";
}
/**
 * The game carries on at this table. The server adds it, once it has opened the table.
 */
export interface GoOnline {
  id: string;
  type: "online";
  table: string;
}
/**
 * One round on the pad.
 */
export interface Line {
  id: string;
  entry: Totals | Tapped;
  scores: number[];
  queries: string[];
}
/**
 * What a page needs that has an earlier version.
 */
export interface Patch {
  version: number;
  latest: string[];
  names: string[];
  rules: PadRules;
  crib: Crib;
  start: number[] | null;
  dealer: number;
  wild: string | null;
  win: Win | null;
  over: boolean;
  playing_on: boolean;
  moved: boolean;
  table: string | null;
  from_table: string | null;
  done: Step[];
  undone: (Add | Correct | Remove | Deal | Rename | ChangeRules | Finish | GoOnline)[];
  changed: PlacedLine[];
  removed: string[];
}
export interface PlacedLine {
  place: number;
  round: Line;
}
/**
 * What an entry would score, and what is odd about it.
 */
export interface Trial {
  scores: number[];
  sums: Sum[];
  queries: string[];
}
/**
 * How one player's cards add up.
 */
export interface Sum {
  melded: number;
  bonus: number;
  penalty: number;
  score: number;
}
/**
 * The answer to a round that was saved elsewhere first. `scores` are the refused ones.
 */
export interface Clash {
  detail: string;
  round: Line;
  scores: number[];
}
/**
 * Set an earlier change aside. It is named, so a late or repeated undo takes nothing else.
 */
export interface Undo {
  id: string;
  type: "undo";
  change: string;
}
export interface Redo {
  id: string;
  type: "redo";
  change: string;
}
