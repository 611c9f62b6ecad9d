// Shows changes that the server has yet to save, as far as that takes no judging.

/** @import { Change, Entry, Pad, Round } from "./types.js" */

/**
 * @param {Pad} saved
 * @param {Change[]} outbox
 * @returns {Pad}
 */
export function withUnsent(saved, outbox) {
  // The news of a change can come before the answer to it.
  const changes = outbox.filter(({ id }) => !saved.latest.includes(id));
  if (!changes.length) return saved;
  const undone = changes.flatMap((change) => (change.type === "undo" ? [change.change] : []));
  const pad = { ...saved, redo: null };

  if (pad.undo && undone.includes(pad.undo.change)) {
    const round = pad.rounds.find(({ id }) => id === pad.undo?.change);
    pad.rounds = pad.rounds.filter((other) => other !== round);
    if (round) Object.assign(pad, { dealer: round.entry.dealer, wild: round.entry.wild });
    pad.undo = null; // only the server knows what came before
  }

  for (const change of changes) {
    if (undone.includes(change.id) || change.type === "undo" || change.type === "redo") continue;
    if (change.type === "deal") {
      if (change.after !== lastRound(pad)) continue;
      pad.dealer = change.dealer;
      pad.wild = change.wild;
      continue;
    }
    pad.undo = { change: change.id, type: change.type };
    if (change.type === "add" && !pad.rounds.some(({ id }) => id === change.id)) {
      pad.rounds = [...pad.rounds, unsentRound(change.id, change.entry)];
      pad.dealer = pad.crib.next_dealers[change.entry.dealer ?? pad.dealer];
      pad.wild = null;
    } else if (change.type === "correct") {
      const corrected = unsentRound(change.round, change.entry);
      pad.rounds = pad.rounds.map((round) => (round.id === corrected.id ? corrected : round));
    } else if (change.type === "remove") {
      pad.rounds = pad.rounds.filter(({ id }) => id !== change.round);
    }
  }
  const winIsGone = pad.win && pad.win.after > pad.rounds.length;
  return winIsGone ? { ...pad, win: null, over: false } : pad;
}

/** @param {Pad} pad */
export function lastRound(pad) {
  return pad.rounds.at(-1)?.id ?? null;
}

/**
 * @param {string} id
 * @param {Entry} entry
 * @returns {Round}
 */
function unsentRound(id, entry) {
  const scores = entry.kind === "totals" ? entry.scores : null;
  return { id, entry, scores, queries: [], unsent: true };
}
