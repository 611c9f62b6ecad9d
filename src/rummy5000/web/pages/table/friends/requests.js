// Questions before the table. Everyone sees that one is open, and who has yet to answer.

import { keepPlace } from "../../../shared/taps.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { listed, t } from "../../../shared/words.js";
import { actAsHost, notice, PLAIN, PRIMARY, whyNoHost } from "./parts.js";

/** @import { State } from "../../../transport/types.js" */
/** @import { Part } from "./parts.js" */
/** @typedef {State["requests"][number]} Request */

/** @type {Part} */
export function requests(page, draw, element) {
  /** @type {Request[]} */
  let earlier = [];
  const answered = new Set();
  const putAway = new Set();
  /** What became of this watcher's request, until they have read it. */
  let outcome = "";

  /**
   * @param {number} request
   * @param {boolean} yes
   */
  const vote = (request, yes) => () => {
    answered.add(request);
    return page.send({ type: "vote", request, yes });
  };

  /**
   * @param {State} state
   * @param {Request} request
   */
  function question(state, { id, kind, text, mine, vote: yours, awaited }) {
    if (yours) {
      const no = button(t("No"), vote(id, false), PLAIN);
      return notice(text, no, button(t("Agree"), vote(id, true), PRIMARY));
    }
    const names = listed(awaited.map((seat) => state.seats[seat].name));
    const waiting = names ? t("Waiting for {names}.", { names }) : t("Nobody else is here to ask.");
    if (mine) {
      const withdraw = button(t("Withdraw"), vote(id, false), PLAIN);
      return notice([t("You have asked the table."), " ", waiting], withdraw);
    }
    if (kind === "take_seat" && state.you.may_host) {
      return notice([text, " ", whyNoHost(state)], actAsHost(page, PRIMARY));
    }
    const hide = () => {
      putAway.add(id);
      show(state);
    };
    if (putAway.has(id)) return null;
    return notice([text, " ", names && waiting], iconButton("close", t("Hide this"), hide));
  }

  /** @param {State} state */
  function show(state) {
    const read = () => {
      outcome = "";
      show(page.state() ?? state);
    };
    draw([state.requests, state.you.may_host, state.seats, putAway.size, outcome], () =>
      [
        outcome && notice(outcome, button(t("OK"), read, PLAIN)),
        state.requests.map((request) => question(state, request)),
      ].filter(Boolean),
    );
  }

  return (state, events) => {
    const open = state.requests;
    if (open.some(({ id, vote }) => vote && !earlier.some((old) => old.id === id))) {
      page.sound("nudge");
    }
    const ended = earlier.filter(({ id }) => !answered.has(id) && open.every((r) => r.id !== id));
    if (ended.some(({ vote }) => vote)) {
      keepPlace(element, () => t("That question has been settled."));
    }
    if (state.you.seat !== null || state.end || open.some(({ mine }) => mine)) {
      outcome = "";
    } else if (ended.some(({ mine }) => mine)) {
      const note = events.findLast(({ kind }) => kind === "note");
      outcome = [note?.text, t("You did not get the seat.")].join(" ").trim();
    }
    earlier = open;
    show(state);
  };
}
