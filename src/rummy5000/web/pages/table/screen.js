// The live table: the board, with everything that a player does at it.

import { flag } from "../../shared/dom.js";
import { iconButton } from "../../shared/widgets/controls.js";
import { toast } from "../../shared/widgets/toast.js";
import { t } from "../../shared/words.js";
import { openMenu, pace } from "./menu.js";
import { board, gameFacts, slots, state } from "./page.js";
import { showActions, skip } from "./play/actions.js";
import { settleCaption, showCaption } from "./play/captions.js";
import "./play/drag.js";
import { hand } from "./play/hand.js";
import { keepFocus } from "./play/keys.js";
import { showLog } from "./play/log.js";
import { isNewcomer } from "./play/tips.js";
import { turn } from "./play/turn.js";
import { announceChange, announceSelection } from "./play/voice.js";
import { markCards } from "./preferences.js";
import { hurryScore, showScore } from "./score/score.js";
import { soundChange } from "./sounds.js";

/** @import { Hint } from "../../board/board.js" */
/** @import { State, TableEvent } from "../../transport/types.js" */

/** @type {Hint | null} */
let pointedAt = null;

turn.redraw = draw;
board.presses = {
  card: (place) => turn.toggle(hand.held[place]),
  pile: (depth) => turn.touchPile(depth),
  meld: (meld) => turn.touchMeld(meld),
  stock: () => turn.draw(),
};
board.root.addEventListener("click", ({ target }) => {
  const ownBusiness = ".hand button, .tool, .bar, .log, .captions, .plate-extras, .cover button";
  if (!(target instanceof Element) || target.closest(ownBusiness)) return;
  skip();
  hurryScore();
});
board.slots.bar.prepend(iconButton("menu", t("Menu"), openMenu));
board.slots.prompt.after(slots.cover);
// Turning a phone can leave a tip without room.
addEventListener("resize", () => draw());
markCards.watch(() => {
  hand.arrange();
  draw();
});

/**
 * @param {State | undefined} before
 * @param {TableEvent[]} events
 * @param {boolean} live The events have only just happened, rather than while the line was down.
 */
export function showState(before, events, live) {
  if (state.at !== before?.at) pointedAt = null;
  hand.follow(events.some(({ kind }) => kind === "undo"));
  turn.follow(before);
  showLog(events);
  board.root.hidden = state.phase === "lobby";
  slots.lobby.hidden = state.phase !== "lobby";
  flag(board.root, { covered: state.cover });
  board.pace = pace();
  draw(live ? events : []);
  showScore(live);
  announceChange(before, live ? events : []);
  keepFocus();
  if (!live) return;
  soundChange(before ?? state, events);
  for (const { seat, beat } of events) {
    if (seat === null || !beat?.some((caller) => state.you.seats.includes(caller))) continue;
    const { name } = state.seats[seat];
    toast(t("{name} won the call, being nearer the discarder’s left.", { name }));
  }
}

/** Point at cards until the position changes. @param {Hint | null} hint */
export function highlight(hint) {
  pointedAt = hint;
  draw();
}

/** @param {TableEvent[]} events */
function draw(events = []) {
  if (!state.phase || state.phase === "lobby") return;
  const { you, sheet, round, melds, table } = state;
  const marks = turn.marks();
  // These change how much room the cards have, so they come first.
  showActions();
  showCaption(events);
  const scene = {
    ...gameFacts(),
    totals: sheet.totals,
    isRace: !(state.puzzle || table.daily || table.practice),
    explainsDeal: isNewcomer(),
    round,
    board: state.board,
    melds,
    hand: you.seat === null ? null : hand.cards,
    marks: { ...marks, hint: marks.hint ?? pointedAt },
  };
  board.show(scene, events);
  settleCaption();
  announceSelection();
}
