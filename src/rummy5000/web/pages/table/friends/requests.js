// Questions before the table. Everyone sees that one is open, and who has yet to answer.

import { keepPlace } from "../../../shared/taps.js";
import { button, SMALL } from "../../../shared/widgets/controls.js";
import { listed, t } from "../../../shared/words.js";
import { send, state, subscribe } from "../page.js";
import { playSound } from "../sounds.js";
import { actAsHost, hideButton, mountNotice, notice, SMALL_PRIMARY, whyNoHost } from "./parts.js";

/** @import { Request } from "../../../transport/types.js" */

export function mountRequests() {
  /** @type {Request[]} */
  let earlier = [];
  const answered = new Set();
  const putAway = new Set();
  /** What became of this watcher's request, until they have read it. */
  let outcome = "";

  /** @param {Request} request */
  function question({ id, kind, text, mine, vote: yours, awaited }) {
    /** @param {string} label @param {boolean} yes */
    const vote = (label, yes) => {
      const look = { ...(yes ? SMALL_PRIMARY : SMALL), "data-key": `${label} ${id}` };
      const cast = () => answered.add(id) && send({ type: "vote", request: id, yes });
      return button(label, cast, look);
    };
    if (yours) return notice(text, vote(t("No"), false), vote(t("Agree"), true));
    const names = listed(awaited.map((seat) => state.seats[seat].name));
    const waiting = names ? t("Waiting for {names}.", { names }) : t("Nobody else is here to ask.");
    if (mine)
      return notice([t("You have asked the table."), " ", waiting], vote(t("Withdraw"), false));
    if (kind === "take_seat" && state.you.may_host) {
      return notice([text, " ", whyNoHost()], actAsHost(SMALL_PRIMARY));
    }
    const hide = () => {
      for (const open of state.requests) if (open.text === text) putAway.add(open.id);
    };
    return !putAway.has(id) && notice([text, " ", names && waiting], hideButton(hide));
  }

  const markRead = () => (outcome = "");

  subscribe((events) => {
    const open = state.requests;
    if (open.some(({ id, vote }) => vote && !earlier.some((old) => old.id === id)))
      playSound("nudge");
    const ended = earlier.filter(({ id }) => !answered.has(id) && open.every((r) => r.id !== id));
    if (ended.some(({ vote }) => vote))
      keepPlace(element, () => t("That question has been settled."));
    if (state.you.seat !== null || state.end || open.some(({ mine }) => mine)) {
      outcome = "";
    } else if (ended.some(({ mine }) => mine)) {
      const note = events.findLast(({ kind }) => kind === "note");
      outcome = [note?.text, t("You did not get the seat.")].join(" ").trim();
    }
    earlier = open;
  });
  const { element } = mountNotice(() => [
    outcome ? notice(outcome, button(t("OK"), markRead, SMALL)) : null,
    state.requests.map(question),
  ]);
}
