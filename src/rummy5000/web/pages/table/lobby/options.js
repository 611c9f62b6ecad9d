// How the table runs: the host sets it, and everyone can read it.

import { h } from "../../../shared/dom.js";
import { checkBox, dropDown, field } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";
import { slowFacts, slowFields } from "../slow/options.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/** @type {Record<string, { name: string, meaning: string }>} */
const CALLS = {
  race: {
    name: t("Race"),
    meaning: t("The button lights up for a real chance. The first call wins."),
  },
  relaxed: {
    name: t("Relaxed"),
    meaning: t("No rush: of those who call, the nearest to the discarder’s left wins."),
  },
  sharp: {
    name: t("Sharp eyes"),
    meaning: t("A race with no help: you must spot the chance yourself."),
  },
};
const CALL_SECONDS = [5, 10, 15, 20, 30, 60];
const TURN_SECONDS = [15, 30, 60, 120, 300];

/** @param {number} seconds */
function duration(seconds) {
  if (seconds % 60) return tn("{count} second", "{count} seconds", seconds);
  return tn("{count} minute", "{count} minutes", seconds / 60);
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
function optionFields(page, settings) {
  const { calls, call_seconds, turn_seconds, hints, messages, slow } = settings;
  /** @param {string} key */
  const change = (key) => (/** @type {unknown} */ value) =>
    page.send({ type: "configure", [key]: value });
  /** @type {[string, string][]} */
  const kinds = Object.entries(CALLS).map(([kind, { name }]) => [kind, name]);

  const live = [
    field(t("“Rummy!” calls"), dropDown(kinds, calls, change("calls")), CALLS[calls].meaning),
    calls === "relaxed" &&
      field(
        t("Time to call"),
        dropDown(durations(CALL_SECONDS, call_seconds), call_seconds, change("call_seconds")),
      ),
    field(
      t("Turn timer"),
      dropDown(
        [[null, t("No clock")], ...durations(TURN_SECONDS, turn_seconds)],
        turn_seconds,
        change("turn_seconds"),
      ),
      turn_seconds !== null && t("When time runs out, a bot finishes the turn."),
    ),
  ];
  return [
    slowFields(settings, change),
    !slow && live,
    checkBox(t("Allow hints"), hints, change("hints")),
    checkBox(t("Allow messages"), messages, change("messages")),
  ];
}

/**
 * Each option in words, and for some a sentence more.
 * @param {State["settings"]} settings
 */
export function optionFacts(settings) {
  const { calls, call_seconds, turn_seconds, hints, messages, slow, speed } = settings;
  const { name, meaning } = CALLS[calls];
  const timer = turn_seconds && t("Turn timer: {time}", { time: duration(turn_seconds) });
  const paces = { slow: t("Bots play slowly"), normal: "", fast: t("Bots play fast") };
  const live = [
    [t("“Rummy!” calls: {kind}", { kind: name }), meaning],
    [calls === "relaxed" ? t("Time to call: {time}", { time: duration(call_seconds) }) : ""],
    [timer || t("No clock on turns")],
  ];
  return [
    ...(slow ? slowFacts(settings) : live),
    [messages ? "" : t("Messages are off")],
    [hints ? t("Hints are allowed") : t("Hints are off")],
    [paces[speed]],
  ].filter(([fact]) => fact);
}

/** @param {State["settings"]} settings */
function optionWords(settings) {
  return h(
    "ul",
    { class: "plain-list facts" },
    optionFacts(settings).map(([fact, more]) =>
      h("li", {}, fact, more && h("p", { class: "field-hint" }, more)),
    ),
  );
}
