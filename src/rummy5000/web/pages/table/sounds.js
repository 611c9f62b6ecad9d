// Quiet sounds, made on the spot: paper for cards that move, and soft bells for what matters.

import { sound } from "../../shared/settings.js";
import { state } from "./page.js";

/** @import { State, TableEvent } from "../../transport/types.js" */

/** Each bell's notes, in semitones above concert A. @type {Record<string, number[]>} */
const BELLS = {
  turn: [7, 12],
  meld: [3, 7, 10],
  steal: [12, 8, 15],
  chance: [15, 15],
  rummy: [10, 15, 19],
  nudge: [12, 7, 12],
  out: [10, 15, 19, 22],
  round: [3, 7, 10, 15],
  win: [3, 7, 10, 15, 10, 15, 19],
};
/** How many cards each is heard to move. @type {Record<string, number>} */
const FLICKS = { deal: 9, draw: 1, take: 3, lay: 1, discard: 1, undo: 2 };

const LONGEST_SOUND_MS = 1500;

/** @type {AudioContext} */
let audio;
let idle = 0;

// Browsers let a page make sound only after a touch or a key.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!sound.get()) return;
    audio ??= new AudioContext();
    wake();
  });
}

/** A running context costs battery even in silence. */
function wake() {
  audio.resume();
  clearTimeout(idle);
  idle = setTimeout(() => audio.suspend(), LONGEST_SOUND_MS);
}

/** @param {string} name */
export function playSound(name) {
  if (!sound.get() || !audio) return;
  wake();
  const start = audio.currentTime;
  for (const [order, note] of (BELLS[name] ?? []).entries()) {
    bell(440 * 2 ** (note / 12), start + order * 0.09);
  }
  for (let order = 0; order < (FLICKS[name] ?? 0); order += 1) flick(start + order * 0.08);
}

/** @param {State} before @param {TableEvent[]} events */
export function soundChange(before, events) {
  const last = events.findLast(({ kind }) => kind in BELLS || kind in FLICKS);
  if (last) playSound(last.kind);
  const onBreak = state.you.seat !== null && state.seats[state.you.seat].stand_in;
  const won = state.you.seat !== null && state.end?.winner === state.you.seat;
  if (state.end && !before.end) playSound(won ? "win" : "round");
  else if (state.result && !before.result && last?.kind !== "out") playSound("round");
  else if (state.call?.may_pass && state.call.window !== before.call?.window) playSound("chance");
  else if (state.you.turn && !before.you.turn && !onBreak) playSound("turn");
}

/**
 * @param {number} frequency
 * @param {number} start
 */
function bell(frequency, start) {
  const tone = new OscillatorNode(audio, { frequency });
  tone.connect(fading(0.045, start, 0.5));
  tone.start(start);
  tone.stop(start + 0.5);
}

/** @param {number} start */
function flick(start) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  const samples = Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1);
  buffer.copyToChannel(samples, 0);
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const paper = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2400, Q: 0.7 });
  noise.connect(paper).connect(fading(0.12, start, 0.09));
  noise.start(start);
}

/**
 * @param {number} volume
 * @param {number} start
 * @param {number} seconds
 */
function fading(volume, start, seconds) {
  const fader = new GainNode(audio, { gain: 0 });
  fader.gain.setValueAtTime(0, start);
  fader.gain.linearRampToValueAtTime(volume, start + 0.008);
  fader.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  fader.connect(audio.destination);
  return fader;
}
