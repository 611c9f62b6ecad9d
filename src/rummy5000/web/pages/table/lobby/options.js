// How the table runs: the host sets it, and everyone can read it.

import { h } from "../../../shared/dom.js";
import { checkBox, dropDown, field } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";
import { send, state } from "../page.js";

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
const LIVE = t("Everyone plays at the same time.");
const SLOW = t("Each plays their turn when they can. Nobody need be online together.");
const DAY = 24 * 3600;
const TURN_DAYS = [1, 2, 3, 4, 5, 6, 7];
const CALL_SECONDS = [5, 10, 15, 20, 30, 60];
const TURN_SECONDS = [15, 30, 60, 120, 300];

/** @param {number} seconds */
function duration(seconds) {
  if (seconds >= DAY) return tn("{count} day", "{count} days", seconds / DAY);
  if (seconds % 60) return tn("{count} second", "{count} seconds", seconds);
  return tn("{count} minute", "{count} minutes", seconds / 60);
}

/**
 * @param {"call_seconds" | "turn_seconds" | "turn_days"} key
 * @param {number[]} usual Another client may have chosen a time that is not among them.
 */
function timeChoice(key, usual) {
  const chosen = state.settings[key];
  const times = [...new Set([...usual, chosen ?? usual[0]])].sort((a, b) => a - b);
  /** @type {[number | null, string][]} */
  const choices = times.map((time) => [time, duration(key === "turn_days" ? time * DAY : time)]);
  if (key !== "call_seconds") choices.unshift([null, t("No clock")]);
  return dropDown(choices, chosen, change(key));
}

/** @param {string} key */
export const change = (key) => (/** @type {unknown} */ value) =>
  send({ type: "configure", [key]: value });

/** What most hosts think about, or for a guest, every option in words. */
export function mainOptions() {
  const { calls, slow, turn_days } = state.settings;
  if (!state.you.host) {
    const facts = optionFacts().map(([fact, more]) =>
      h("li", {}, h("b", {}, fact), more && h("p", { class: "field-hint" }, more)),
    );
    return h("ul", { class: "plain-list stack tight" }, facts);
  }
  const paces = Object.entries({ live: t("Live game"), slow: t("Slow game") });
  const setPace = (/** @type {string} */ pace) => change("slow")(pace === "slow");
  /** @type {[string, string][]} */
  const kinds = Object.entries(CALLS).map(([kind, { name }]) => [kind, name]);
  const limit = turn_days !== null && t("A reminder comes first, and then a bot plays that turn.");
  return [
    field(t("Pace"), dropDown(paces, slow ? "slow" : "live", setPace), slow ? SLOW : LIVE),
    slow
      ? field(t("Time for a turn"), timeChoice("turn_days", TURN_DAYS), limit)
      : field(t("“Rummy!” calls"), dropDown(kinds, calls, change("calls")), CALLS[calls].meaning),
  ];
}

export function rareOptions() {
  const { calls, turn_seconds, hints, messages, slow } = state.settings;
  if (!state.you.host) return null;
  const limit = turn_seconds !== null && t("When time runs out, a bot finishes the turn.");
  return [
    !slow &&
      calls === "relaxed" &&
      field(t("Time to call"), timeChoice("call_seconds", CALL_SECONDS)),
    !slow && field(t("Turn timer"), timeChoice("turn_seconds", TURN_SECONDS), limit),
    checkBox(t("Allow hints"), hints, change("hints")),
    checkBox(t("Allow messages"), messages, change("messages")),
  ];
}

/** Each option in words, and for some a sentence more. */
export function optionFacts() {
  const { calls, call_seconds, turn_seconds, turn_days, hints, messages, slow, speed } =
    state.settings;
  const { name, meaning } = CALLS[calls];
  const clock = slow
    ? turn_days && t("Time for a turn: {time}", { time: duration(turn_days * DAY) })
    : turn_seconds && t("Turn timer: {time}", { time: duration(turn_seconds) });
  const paces = { slow: t("Bots play slowly"), normal: "", fast: t("Bots play fast") };
  const timed = !slow && calls === "relaxed";
  return [
    slow ? [t("Slow game"), SLOW] : [t("“Rummy!” calls: {kind}", { kind: name }), meaning],
    [timed ? t("Time to call: {time}", { time: duration(call_seconds) }) : ""],
    [clock || t("No clock on turns")],
    [messages ? "" : t("Messages are off")],
    [hints ? t("Hints are allowed") : t("Hints are off")],
    [paces[speed]],
  ].filter(([fact]) => fact);
}
