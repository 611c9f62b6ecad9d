// What needs a person's attention: a question to the table, an empty chair, a recap.

import { h } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { button, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { actAsHost, notice } from "./parts.js";
import { openSeats, takeSeatDialog } from "./take-seat.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const PRIMARY = { class: "button-small button-primary" };
const PLAIN = { class: "button-small" };
// After a shorter break than this, nobody needs reminding where the game stands.
const RECAP_AFTER_MS = 5 * 60 * 1000;

/** @param {TablePage} page */
export function mountNotices(page) {
  /**
   * @param {HTMLElement} slot
   * @param {Part} part
   */
  function mount(slot, part) {
    const element = h("div", { class: "friends-notices", "aria-live": "polite" });
    slot.append(element);
    page.subscribe(part(page, redrawer(element)));
  }

  for (const part of [requests, recap]) mount(page.slots.notices, part);
  // These can stay for many turns, so they lie on the felt and cover nothing.
  for (const part of [ownStandIn, absentPlayer, watching]) mount(page.slots.captions, part);
  sayNotes(page);
}

/**
 * Says what changes at the table apart from the cards, such as who took over a seat.
 * @param {TablePage} page
 */
function sayNotes(page) {
  let underWay = false;
  page.subscribe(({ phase }, events) => {
    const note = events.findLast(({ kind }) => kind === "note");
    if (note && underWay) page.say(note.text);
    underWay = phase !== "lobby";
  });
}

/**
 * @callback Part
 * @param {TablePage} page
 * @param {ReturnType<typeof redrawer>} draw
 * @returns {(state: State) => void}
 */

/** @type {Part} */
function requests(page, draw) {
  /**
   * @param {number} request
   * @param {boolean} yes
   */
  const vote = (request, yes) => () => page.send({ type: "vote", request, yes });
  /** @type {State["requests"]} */
  let earlier = [];

  return (state) => {
    if (state.requests.some(({ id, vote }) => vote && !earlier.some((old) => old.id === id))) {
      page.sound("nudge");
    }
    earlier = state.requests;

    draw([state.requests, state.you.may_host], () =>
      state.requests.map(({ id, kind, text, mine, vote: awaited }) => {
        if (mine) {
          const withdraw = button(t("Withdraw"), vote(id, false), PLAIN);
          return notice(t("You have asked the table. Waiting for an answer…"), withdraw);
        }
        if (kind === "take_seat" && state.you.may_host) {
          return notice([text, " ", t("The host is away.")], actAsHost(page, PRIMARY));
        }
        if (!awaited) return null;
        return notice(
          text,
          button(t("No"), vote(id, false), PLAIN),
          button(t("Agree"), vote(id, true), PRIMARY),
        );
      }),
    );
  };
}

/** @type {Part} */
function ownStandIn(page, draw) {
  return ({ seats, you: { seat }, phase }) => {
    const standing = seat !== null && seats[seat].stand_in && phase !== "over";
    const takeBack = () => page.send({ type: "stand_in", seat, on: false });
    draw(
      standing,
      () =>
        standing &&
        notice(t("A bot is playing for you."), button(t("I’m back"), takeBack, PRIMARY)),
    );
  };
}

/** @type {Part} */
function absentPlayer(page, draw) {
  /** @type {number | null} */
  let waitingFor = null;

  /** @param {State} state */
  function update(state) {
    const { seats, you, board } = state;
    if (waitingFor !== null && !seats[waitingFor]?.away) waitingFor = null;
    const seat = board?.turn ?? null;
    const held = seat !== null && seats[seat].away && !seats[seat].stand_in;
    if (!held || seat === waitingFor || !(you.host || you.may_host)) return draw(null, () => null);

    const wait = () => {
      waitingFor = seat;
      update(state);
    };
    const { name, host } = seats[seat];
    const standIn = () => page.send({ type: "stand_in", seat, on: true });
    draw([seat, you.host], () =>
      notice(
        you.host || host
          ? t("{name} is away.", { name })
          : t("{name} is away, and so is the host.", { name }),
        button(t("Wait"), wait, PLAIN),
        you.host ? button(t("Let a bot stand in"), standIn, PRIMARY) : actAsHost(page, PRIMARY),
      ),
    );
  }
  return update;
}

/** @type {Part} */
function watching(page, draw) {
  let dismissed = false;
  const dismiss = () => {
    dismissed = true;
    draw(false, () => null);
  };
  return (state) => {
    const asking = state.requests.some(({ mine }) => mine);
    const shown = !dismissed && !asking && state.phase !== "lobby" && openSeats(state).length > 0;
    draw(
      shown,
      () =>
        shown &&
        notice(
          t("You are watching."),
          button(t("Take a seat"), () => takeSeatDialog(page), PRIMARY),
          iconButton("close", t("Just watch"), dismiss),
        ),
    );
  };
}

/** @type {Part} */
function recap(page, draw) {
  const lastSeen = setting("lastSeen", { table: "", time: 0 });
  const dismiss = () => draw(null, () => null);
  /** @type {string[] | undefined} */
  let latest;
  let position = -1;

  return (state) => {
    const { table, time } = lastSeen.get();
    const returning = table !== page.id || Date.now() - time > RECAP_AFTER_MS;
    lastSeen.set({ table: page.id, time: Date.now() });

    // Each new connection brings a new list, and later states keep that one.
    const reconnected = state.recap !== latest;
    latest = state.recap;
    const underWay = state.phase !== "over" && state.you.seat !== null;
    if (reconnected && returning && underWay && state.recap?.length) {
      position = state.at;
      draw(state.recap, () =>
        notice(
          [h("strong", {}, t("Welcome back")), h("p", {}, state.recap.join(" "))],
          button(t("Carry on"), dismiss, PRIMARY),
        ),
      );
    } else if (state.at !== position && state.you.turn && state.board?.step !== "pickup") {
      dismiss();
    }
  };
}
