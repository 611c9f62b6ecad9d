// What needs a person's attention, and where on the page it goes.

import { h } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { button, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { optionFacts } from "../lobby/options.js";
import { MOST_SEATS } from "../lobby/seats.js";
import { heldUp } from "./held-up.js";
import { notice, PRIMARY } from "./parts.js";
import { requests } from "./requests.js";
import { openSeats, takeSeatDialog } from "./take-seat.js";

/** @import { State, TablePage } from "../../../transport/types.js" */
/** @import { Part } from "./parts.js" */

// After a shorter break than this, nobody needs reminding where the game stands.
const RECAP_AFTER_MS = 5 * 60 * 1000;

/** @param {TablePage} page */
export function mountNotices(page) {
  /**
   * @param {Part} part
   * @param {boolean} lasting It can stay for many turns, so it lies on the felt while that shows.
   */
  function mount(part, lasting) {
    const element = h("div", { class: "friends-notices", "aria-live": "polite" });
    page.subscribe(({ phase }) => {
      const onFelt = lasting && phase !== "lobby" && phase !== "result";
      const slot = onFelt ? page.slots.captions : page.slots.notices;
      if (element.parentElement !== slot) slot.append(element);
    });
    page.subscribe(part(page, redrawer(element), element));
  }

  for (const part of [requests, recap]) mount(part, false);
  for (const part of [ownStandIn, heldUp, watching]) mount(part, true);
  offerOnScoreSheet(page);
  sayNotes(page);
  sayNewOptions(page);
}

/**
 * Says what changes at the table apart from the cards, such as who took over a seat.
 * @param {TablePage} page
 */
function sayNotes(page) {
  let listening = false;
  page.subscribe(({ phase, you, requests }, events) => {
    const note = events.findLast(({ kind }) => kind === "note");
    if (note && listening) page.say(note.text);
    // The lobby shows its changes, and a watcher who asked for a seat gets a notice of their own.
    listening = phase !== "lobby" && !(you.seat === null && requests.some(({ mine }) => mine));
  });
}

/** @param {TablePage} page */
function sayNewOptions(page) {
  /** @type {string[] | undefined} */
  let earlier;
  page.subscribe(({ settings, rules, you }) => {
    const facts = [rules.title, ...rules.words, ...optionFacts(settings).map(([fact]) => fact)];
    const news = facts.filter((fact) => !earlier?.includes(fact));
    if (earlier && !you.host && (news.length > 0 || facts.length !== earlier.length)) {
      page.say([t("The host has changed the options."), news.join(" · ")].join(" ").trim());
    }
    earlier = facts;
  });
}

/** @param {State} state */
const stoodIn = ({ seats, you }) =>
  you.seat !== null && you.seats.every((seat) => seats[seat].stand_in);

/**
 * @param {TablePage} page
 * @param {import("../../../shared/dom.js").Attributes} look
 */
function takeBackButton(page, look) {
  const takeBack = () => {
    const own = page.state()?.you.seats ?? [];
    return Promise.all(own.map((seat) => page.send({ type: "stand_in", seat, on: false })));
  };
  return button(t("I’m back"), takeBack, look);
}

/** @type {Part} */
function ownStandIn(page, draw) {
  return (state) => {
    const shown = stoodIn(state) && !state.result && !state.end;
    draw(
      shown,
      () => shown && notice(t("A bot is playing for you."), takeBackButton(page, PRIMARY)),
    );
  };
}

/**
 * In place of the sheet's own button, for those whom that does not suit.
 * @param {TablePage} page
 */
function offerOnScoreSheet(page) {
  const draw = redrawer(page.slots.next);
  page.subscribe((state) => {
    const back = stoodIn(state) && state.phase === "result";
    const rematch = state.you.seat === null && state.table.rematch;
    const link = { class: "button button-primary", href: `/t/${rematch}` };
    draw([back, rematch], () => [
      back && takeBackButton(page, { class: "button-primary" }),
      rematch && h("a", link, t("Go to the rematch")),
    ]);
  });
}

/** @type {Part} */
function watching(page, draw) {
  let dismissed = false;
  let missedTheDeal = false;
  const dismiss = () => {
    dismissed = true;
    draw(null, () => null);
  };
  return (state) => {
    const { you, phase, seats } = state;
    if (phase === "lobby") missedTheDeal = you.seat === null;
    const asking = state.requests.some(({ mine }) => mine);
    if (dismissed || asking || you.seat !== null || phase === "lobby" || phase === "over") {
      return draw(null, () => null);
    }
    const maySit = openSeats(state).length > 0;
    const later =
      seats.length < MOST_SEATS
        ? t("Every seat has its player, but you can join a rematch.")
        : t("The table is full.");
    draw([maySit], () =>
      notice(
        [
          missedTheDeal && [t("The game began before you joined."), " "],
          t("You are watching."),
          !maySit && [" ", later],
        ],
        maySit && button(t("Take a seat"), () => takeSeatDialog(page), PRIMARY),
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
    const underWay = state.phase !== "over" && state.you.seat !== null && !state.settings.slow;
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
