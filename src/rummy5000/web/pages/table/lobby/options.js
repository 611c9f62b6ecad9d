// How the table runs: the host sets it, and everyone can read it.

import { h } from "../../../shared/dom.js";
import { checkBox, dropDown, field } from "../../../shared/widgets/controls.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/** @type {Record<string, { name: string, meaning: string }>} */
const CALLS = {
  race: { name: "Race", meaning: "The button lights up for a real chance. The first call wins." },
  relaxed: {
    name: "Relaxed",
    meaning: "No rush: of those who call, the nearest to the discarder’s left wins.",
  },
  sharp: { name: "Sharp eyes", meaning: "A race with no help: you must spot the chance yourself." },
};
const CALL_SECONDS = [5, 10, 15, 20, 30, 60];
const TURN_SECONDS = [15, 30, 60, 120, 300];

/** @param {number} seconds */
function duration(seconds) {
  if (seconds % 60) return `${seconds} seconds`;
  return seconds === 60 ? "1 minute" : `${seconds / 60} minutes`;
}

/**
 * @param {number[]} usual
 * @param {number | null} chosen May have been set by another client.
 * @returns {[number | null, string][]}
 */
function durations(usual, chosen) {
  const all = [...new Set([...usual, chosen ?? usual[0]])].sort((a, b) => a - b);
  return all.map((seconds) => [seconds, duration(seconds)]);
}

/**
 * @param {TablePage} page
 * @param {State} state
 */
export function tableOptions(page, state) {
  return state.you.host ? optionFields(page, state.settings) : optionWords(state.settings);
}

/**
 * @param {TablePage} page
 * @param {State["settings"]} settings
 */
function optionFields(page, { calls, call_seconds, turn_seconds, hints }) {
  /** @param {string} key */
  const change = (key) => (/** @type {unknown} */ value) =>
    page.send({ type: "configure", [key]: value });
  /** @type {[string, string][]} */
  const kinds = Object.entries(CALLS).map(([kind, { name }]) => [kind, name]);

  return [
    field("“Rummy!” calls", dropDown(kinds, calls, change("calls")), CALLS[calls].meaning),
    calls === "relaxed" &&
      field(
        "Time to call",
        dropDown(durations(CALL_SECONDS, call_seconds), call_seconds, change("call_seconds")),
      ),
    field(
      "Turn timer",
      dropDown(
        [[null, "No clock"], ...durations(TURN_SECONDS, turn_seconds)],
        turn_seconds,
        change("turn_seconds"),
      ),
      turn_seconds !== null && "When time runs out, a bot finishes the turn.",
    ),
    checkBox("Allow hints", hints, change("hints")),
  ];
}

/** @param {State["settings"]} settings */
function optionWords({ calls, call_seconds, turn_seconds, hints }) {
  const time = calls === "relaxed" ? ` You have ${duration(call_seconds)}.` : "";
  const facts = [
    [`“Rummy!” calls: ${CALLS[calls].name}`, CALLS[calls].meaning + time],
    [turn_seconds ? `Turn timer: ${duration(turn_seconds)}` : "No clock on turns"],
    [hints ? "Hints are allowed" : "Hints are off"],
  ];
  return h(
    "ul",
    { class: "plain-list facts" },
    facts.map(([fact, more]) => h("li", {}, fact, more && h("p", { class: "field-hint" }, more))),
  );
}
