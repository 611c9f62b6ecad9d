// Shows changes that the server has yet to save, as far as that takes no judging.

/** @import { Change, Edit, Entry, Pad, Round } from "../types.js" */

/**
 * @param {Pad} saved
 * @param {Change[]} outbox
 * @returns {Pad}
 */
export function withUnsent(saved, outbox) {
  let pad = saved;
  // The news of a change can come before the answer to it.
  for (const change of outbox.filter(({ id }) => !saved.latest.includes(id))) {
    if (change.type === "undo") pad = undone(pad, change.change);
    else if (change.type === "redo") pad = redone(pad, change.change);
    else pad = { ...edited(pad, change), undone: [] };
  }
  const winIsGone = pad.win && pad.win.after > pad.rounds.length;
  return winIsGone ? { ...pad, win: null, over: false } : pad;
}

/** @param {Pad} pad */
export const lastRound = (pad) => pad.rounds.at(-1)?.id ?? null;

/**
 * Where a new round goes, or -1 if the one that it follows has gone.
 * @param {string | null | undefined} follows "" for the first round.
 * @param {Round[]} rounds
 */
export const placeAfter = (follows, rounds) =>
  ["", ...rounds.map(({ id }) => id)].indexOf(follows ?? "?");

/** @type {(pad: Pad, edit: Edit) => Pad} */
function edited(before, edit) {
  const { rounds, dealer, wild } = before;
  const pad = { ...before, done: [...before.done, { edit, dealer, wild, rounds }] };
  if (edit.type === "deal" && edit.after === lastRound(pad)) {
    return { ...pad, dealer: edit.dealer, wild: edit.wild };
  }
  if (edit.type === "add") {
    // If its place is taken, the scorer is asked which is right.
    const place = placeAfter(edit.follows, rounds);
    if (place >= 0 && place < rounds.length) return before;
    return {
      ...pad,
      rounds: [...rounds, unsentRound(edit.id, edit.entry)],
      dealer: pad.crib.next_dealers[edit.entry.dealer ?? dealer],
      wild: null,
    };
  }
  if (edit.type === "correct") {
    const corrected = unsentRound(edit.round, edit.entry);
    return { ...pad, rounds: rounds.map((round) => (round.id === edit.round ? corrected : round)) };
  }
  if (edit.type === "remove")
    return { ...pad, rounds: rounds.filter(({ id }) => id !== edit.round) };
  return pad;
}

/** @type {(pad: Pad, id: string) => Pad} */
function undone(pad, id) {
  const step = pad.done.at(-1);
  if (step?.edit.id !== id) return pad;
  const { edit, rounds = pad.rounds.filter((round) => round.id !== id) } = step;
  const deal = edit.type === "add" && !step.rounds ? edit.entry : step;
  return {
    ...pad,
    ...(deal.dealer !== null && { dealer: deal.dealer, wild: deal.wild }),
    rounds,
    done: pad.done.slice(0, -1),
    undone: [...pad.undone, edit],
  };
}

/** @type {(pad: Pad, id: string) => Pad} */
function redone(pad, id) {
  const edit = pad.undone.at(-1);
  return edit?.id === id ? { ...edited(pad, edit), undone: pad.undone.slice(0, -1) } : pad;
}

/** @type {(id: string, entry: Entry) => Round} */
function unsentRound(id, entry) {
  const scores = entry.kind === "totals" ? entry.scores : null;
  return { id, entry, scores, queries: [], unsent: true };
}
