// Written by scripts/client_types.py. Change the Python types, and run it again.

export type Sent =
  | Update
  | Ok
  | Choices
  | Pickup
  | Advice
  | SampledRound
  | Refused
  | Reaction
  | Nudge
  | Heartbeat
  | State
  | Missed;

export interface Update {
  type: "state";
  full: boolean;
  version: number;
  /**
   * The table's clock, for countdowns.
   */
  now: number;
  /**
   * The keys of `State` that have changed, or all of them if `full`.
   */
  state: {
    [k: string]: unknown;
  };
  events: TableEvent[];
}
/**
 * `n` rises through the game.
 */
export interface TableEvent {
  n: number;
  kind: string;
  seat: number | null;
  cards: string[];
  text: string;
  meld?: number;
  /**
   * For a call, the seats whose calls lost to it.
   */
  beat?: number[];
}
/**
 * The command is saved. The state that shows it came just before.
 */
export interface Ok {
  type: "ok";
  id: string;
  /**
   * For a rematch, the new table.
   */
  table?: string;
}
/**
 * The answer to a question about cards.
 */
export interface Choices {
  type: "answer";
  id: string;
  at: number;
  plays: Play[];
  /**
   * When there is no play: the hand's melds that need no wild, and include these cards.
   */
  ready: Play[];
  why_not: string | null;
  discard: string | null;
  discard_why_not: string | null;
  discard_warning: ("wild" | "playable") | null;
}
/**
 * One thing that the selected cards can do. `picture` is the meld afterwards.
 */
export interface Play {
  kind: "meld" | "lay" | "steal";
  meld: number;
  moves: string[];
  picture: Meld;
  points: number;
  /**
   * For a steal, what its wild adds to `points` once it is played again. Otherwise 0.
   */
  wild_points: number;
  floats: boolean;
  goes_out: boolean;
  /**
   * The cards that could steal the wilds that it plays. Null if it plays none.
   */
  thieves: string[] | null;
}
export interface Meld {
  number: number;
  kind: "set" | "run";
  cards: TableCard[];
}
export interface TableCard {
  card: string;
  owner: number;
  points: number;
  as?: string;
}
/**
 * The answer to a question about a depth of the pile.
 */
export interface Pickup {
  type: "answer";
  id: string;
  at: number;
  cards: string[];
  debt: string | null;
  move: string | null;
  /**
   * Moves that would put the debt on the table.
   */
  way: string[];
  /**
   * The melds that those moves add to or steal from.
   */
  melds: number[];
  way_text: string | null;
  why_not: string | null;
}
/**
 * The answer to a request for a hint.
 */
export interface Advice {
  type: "answer";
  id: string;
  at: number;
  steps: HintStep[];
}
/**
 * What a player does in one go. A long meld is one step, though it is several moves.
 */
export interface HintStep {
  cards: string[];
  melds: number[];
  depth: number | null;
  stock: boolean;
  moves: string[];
  text: string;
  reason: string;
  /**
   * Before the step.
   */
  hand: string[];
  /**
   * The meld that it makes or changes, as it will be. A wild is "=" and what it stands for.
   */
  leaves: string[] | null;
}
/**
 * For a program's seat: a round that agrees with its view, as `Round.from_text` reads it.
 */
export interface SampledRound {
  type: "answer";
  id: string;
  at: number;
  position: string;
}
/**
 * Nothing changed. A full state came just before.
 */
export interface Refused {
  type: "refused";
  /**
   * Null if the message could not be read.
   */
  id: string | null;
  code: string;
  reason: string;
}
export interface Reaction {
  type: "reaction";
  seat: number;
  emoji: string;
}
/**
 * That seat asks you to play.
 */
export interface Nudge {
  type: "nudge";
  seat: number;
  text: string;
}
export interface Heartbeat {
  type: "ping" | "pong";
}
/**
 * `cut`, `call`, `result` and `end` are null outside their phases.
 */
export interface State {
  table: Table;
  settings: Settings;
  rules: HouseRules;
  phase: "lobby" | "cut" | "play" | "call" | "result" | "over";
  at: number;
  seats: Seat[];
  watchers: number;
  round: Round | null;
  board: Position | null;
  melds: Meld[];
  sheet: Sheet;
  clock: Clock | null;
  turn_ends: number | null;
  waiting: Waiting | null;
  trouble: string | null;
  prompt: string;
  you: You;
  groups: string[][];
  hand: string[] | null;
  cover: Cover | null;
  cut: Cut | null;
  call: Call | null;
  result: Result | null;
  end: End | null;
  requests: Request[];
  messages: TableMessage[];
  lesson: Caption | null;
  puzzle?: PuzzleCard;
  legal?: string[];
  /**
   * Where the game stands, for someone coming back. Only a full state brings it.
   */
  recap: string[];
}
export interface Table {
  id: string;
  code: string | null;
  friends: boolean;
  lesson: string | null;
  /**
   * When a position is being tried, the page to go back to.
   */
  practice: string | null;
  /**
   * When a round is being tried again, its scores in the game.
   */
  first_scores: number[] | null;
  /**
   * The date of a daily deal.
   */
  daily: string | null;
  /**
   * Null leaves it to chance.
   */
  first_dealer: number | null;
  /**
   * The next table's id, once someone has asked for one.
   */
  rematch: string | null;
}
export interface Settings {
  calls: "race" | "relaxed" | "sharp";
  call_seconds: number;
  turn_seconds: number | null;
  speed: "slow" | "normal" | "fast";
  hints: boolean;
  /**
   * The game goes on with nobody there, and `turn_days` replaces the timers and `calls`.
   */
  slow: boolean;
  turn_days: number | null;
  messages: boolean;
}
/**
 * Those that differ from standard: as keys in `changes`, and as sentences in `words`.
 */
export interface HouseRules {
  preset: string | null;
  /**
   * The family's own name for them, or empty.
   */
  name: string;
  title: string;
  target: number;
  changes: {
    [k: string]: unknown;
  };
  words: string[];
  link: string;
}
export interface Seat {
  name: string;
  /**
   * They gave no name, so `name` is a default one.
   */
  unnamed: boolean;
  /**
   * A visitor's own bot plays the seat.
   */
  program: boolean;
  bot: string | null;
  /**
   * The seat on whose device this person plays.
   */
  shares_with: number | null;
  host: boolean;
  /**
   * The table is theirs, even while another acts as host. They cannot be removed.
   */
  owner: boolean;
  away: boolean;
  stand_in: boolean;
  ready: boolean;
}
/**
 * What is fixed for the round. `hash`, `cut` and `cutter` are null for a given deck.
 */
export interface Round {
  dealer: number;
  wild_ranks: string[];
  upcards: Upcard[];
  extra_card: string | null;
  number: number;
  hash: string | null;
  cut: number | null;
  cutter: number | null;
}
/**
 * `count` more cards were dealt face down.
 */
export interface Upcard {
  card: string;
  count: number;
}
/**
 * What changes with each move. `cards` and `points` are by seat.
 */
export interface Position {
  /**
   * Null in a call window, and once the round is over.
   */
  turn: number | null;
  step: ("pickup" | "play" | "discard") | null;
  stock: number;
  stock_low: boolean;
  /**
   * Bottom first.
   */
  pile: string[];
  cards: number[];
  points: number[];
  floating: number[];
  went_out: number | null;
  /**
   * Once a seat has gone out, those still to play, in order.
   */
  last_turns: number[];
  /**
   * What the seat to move must put on the table.
   */
  debts: string[];
  /**
   * Under rule 24, a lone top card must be melded.
   */
  stalled: boolean;
}
/**
 * `carried` are the totals that the table was made with, and `start` the same by seat.
 */
export interface Sheet {
  start: number[];
  rounds: number[][];
  totals: number[];
  carried: Carried[];
  /**
   * A link to the scorepad on which the game began.
   */
  earlier: string | null;
}
export interface Carried {
  name: string;
  total: number;
}
/**
 * The turn timer.
 */
export interface Clock {
  ends: number;
  ms: number;
}
/**
 * The people whom the table waits for. From `ends`, anyone seated may give one a stand-in.
 */
export interface Waiting {
  seats: number[];
  ends: number;
}
export interface You {
  pass: boolean;
  /**
   * Null for a watcher. On a shared device, whoever plays now or next.
   */
  seat: number | null;
  /**
   * All that this device holds.
   */
  seats: number[];
  host: boolean;
  /**
   * The host is away or on a break, and you may send `act_as_host`.
   */
  may_host: boolean;
  turn: boolean;
  draw: boolean;
  /**
   * The depths of the pile that you may take.
   */
  takes: number[];
  /**
   * The cards in your hand that some meld, lay-off or steal could put down now.
   */
  playable: string[];
  /**
   * What Undo would do.
   */
  undo: string | null;
  /**
   * Bots are playing, and `skip` would hurry them.
   */
  skip: boolean;
  /**
   * The seat that you may nudge.
   */
  nudge: number | null;
  /**
   * The card that you may not discard this turn.
   */
  banned: string | null;
  /**
   * Events with a greater `n` have happened since your last turn.
   */
  since: number;
  /**
   * In a slow game, "Rummy!" is called for you.
   */
  standing_order: boolean;
  /**
   * The rounds whose score sheets wait for you.
   */
  unread: number[];
}
/**
 * What a shared device shows in place of a hand.
 */
export interface Cover {
  /**
   * Who may send `show_cards`. Null while the table waits for nobody at this device.
   */
  seat: number | null;
  /**
   * Under Sharp eyes, the seats at this device that may call the discard.
   */
  callers: number[];
}
export interface Cut {
  ends: number | null;
  ms: number | null;
  window: number;
  number: number;
  dealer: number;
  seat: number;
  yours: boolean;
  cards: number;
  hash: string;
}
export interface Call {
  ends: number | null;
  ms: number | null;
  window: number;
  card: string;
  discarder: number;
  may_call: boolean;
  may_pass: boolean;
  said: ("call" | "pass") | null;
  /**
   * Under Sharp eyes, empty for all but the winner.
   */
  options: CallOption[];
  /**
   * The seat that has won the card, and is choosing its place.
   */
  winner: number | null;
}
/**
 * `picture` is the meld afterwards.
 */
export interface CallOption {
  move: string;
  meld: number;
  end: ("low" | "high") | null;
  picture: Meld;
  /**
   * The cards that could steal it there. Null unless it is wild.
   */
  thieves: string[] | null;
}
export interface Result {
  window: number;
  number: number;
  went_out: number | null;
  seats: SeatResult[];
  proof: Proof | null;
  text: string;
}
/**
 * score = table_points + bonus − penalty
 */
export interface SeatResult {
  table: ScoredCard[];
  table_points: number;
  hand: ScoredCard[];
  hand_points: number;
  bonus: number;
  penalty: number;
  score: number;
  total: number;
}
export interface ScoredCard {
  card: string;
  points: number;
}
export interface Proof {
  hash: string;
  salt: string;
  deck: string[];
  cut: number;
  cutter: number;
  /**
   * The server cut in the cutter's place.
   */
  by_server: boolean;
}
/**
 * `winner` is null for an agreed tie, and for a game that has moved to a `scorepad`.
 */
export interface End {
  winner: number | null;
  agreed: boolean;
  text: string;
  scorepad: string | null;
}
/**
 * A question before the table.
 */
export interface Request {
  id: number;
  kind: "take_seat" | "reclaim" | "finish" | "move" | "host";
  seat: number;
  text: string;
  /**
   * You asked, and voting no withdraws it.
   */
  mine: boolean;
  /**
   * Your vote is awaited.
   */
  vote: boolean;
  /**
   * The seats that have yet to agree.
   */
  awaited: number[];
}
/**
 * `n` rises through the game. `seat` is null if its author has left.
 */
export interface TableMessage {
  n: number;
  time: number;
  seat: number | null;
  name: string;
  text: string;
}
/**
 * What a lesson says now, as docs/lessons.md describes it.
 */
export interface Caption {
  title: string;
  number: number;
  lessons: number;
  done: number;
  tasks: number;
  pages: CaptionPage[];
  point: Pointers | null;
  next: string | null;
}
export interface CaptionPage {
  why: string;
  how: string;
}
/**
 * Where to look for the next step: in the hand, at melds, in the pile, at the stock.
 */
export interface Pointers {
  cards: string[];
  melds: number[];
  depth: number | null;
  stock: boolean;
}
/**
 * What a puzzle says now, as docs/puzzles.md describes it.
 */
export interface PuzzleCard {
  id: string;
  goal: "go_out" | "most_points";
  task: string;
  rating: number;
  /**
   * Null for a puzzle from the player's own game.
   */
  link: string | null;
  /**
   * To your side of the table, so far.
   */
  added: number;
  /**
   * The player asked to be led through the answer.
   */
  shown: boolean;
  /**
   * The answer's next step, while it is shown and followed.
   */
  step: PuzzleStep | null;
  /**
   * Once the turn has ended.
   */
  verdict: Verdict | null;
}
export interface PuzzleStep {
  text: string;
  moves: string[];
  point: Pointers;
}
export interface Verdict {
  solved: boolean;
  text: string;
  /**
   * Where a wrong turn went wrong.
   */
  slip: string | null;
  /**
   * After a wrong turn, the steps of a best one.
   */
  best: string[];
  /**
   * The address of the position on the analysis board.
   */
  analysis: string;
  themes: string[];
}
/**
 * What `GET /t/ID/missed` answers.
 */
export interface Missed {
  frames: Frame[];
  sheets: UnreadSheet[];
}
/**
 * The table after `events`. The first frame may have none, and is where the player left it.
 */
export interface Frame {
  version: number;
  round: Round | null;
  board: Position | null;
  melds: Meld[];
  hand: string[] | null;
  totals: number[];
  events: TableEvent[];
}
export interface UnreadSheet {
  round: Round | null;
  result: Result;
}
