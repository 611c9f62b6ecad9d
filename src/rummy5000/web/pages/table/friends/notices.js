// What needs a person's attention at a shared table.

import { h } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { button, iconButton, PRIMARY, primaryLink } from "../../../shared/widgets/controls.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { optionFacts } from "../lobby/options.js";
import { MOST_SEATS } from "../lobby/seats.js";
import { id, live, send, slots, state, subscribe } from "../page.js";
import { mountHeldUp } from "./held-up.js";
import { mountNotice, notice, SMALL_PRIMARY } from "./parts.js";
import { mountRequests } from "./requests.js";
import { openSeats, takeSeatDialog } from "./take-seat.js";

// After a shorter break than this, nobody needs reminding where the game stands.
const RECAP_AFTER_MS = 5 * 60 * 1000;

export function mountNotices() {
  mountRequests();
  mountRecap();
  mountNotice(ownStandIn, true);
  mountHeldUp();
  mountWatching();
  live(slots.next, offerOnScoreSheet);
  sayNotes();
  sayNewOptions();
}

const isAsking = () => state.requests.some(({ mine }) => mine);

/** Says what changes at the table apart from the cards, such as who took over a seat. */
function sayNotes() {
  let listening = false;
  subscribe((events) => {
    const note = events.findLast(({ kind }) => kind === "note");
    if (note && listening) toast(note.text);
    // The lobby shows its changes, and a watcher who asked for a seat gets a notice of their own.
    listening = state.phase !== "lobby" && !(state.you.seat === null && isAsking());
  });
}

function sayNewOptions() {
  /** @type {string[] | undefined} */
  let earlier;
  subscribe(() => {
    const { rules, you } = state;
    const facts = [rules.title, ...rules.words, ...optionFacts().map(([fact]) => fact)];
    const news = facts.filter((fact) => !earlier?.includes(fact));
    if (earlier && !you.host && (news.length > 0 || facts.length !== earlier.length)) {
      toast([t("The host has changed the options."), news.join(" · ")].join(" ").trim());
    }
    earlier = facts;
  });
}

const stoodIn = () =>
  state.you.seat !== null && state.you.seats.every((seat) => state.seats[seat].stand_in);

const takeBack = () =>
  Promise.all(state.you.seats.map((seat) => send({ type: "stand_in", seat, on: false })));

function ownStandIn() {
  if (!stoodIn() || state.result || state.end) return null;
  return notice(t("A bot is playing for you."), button(t("I’m back"), takeBack, SMALL_PRIMARY));
}

/** In place of the sheet's own button, for those whom that does not suit. */
function offerOnScoreSheet() {
  const { you, table, phase } = state;
  if (stoodIn() && phase === "result") return button(t("I’m back"), takeBack, PRIMARY);
  const { rematch } = table;
  return you.seat === null && rematch && primaryLink(t("Go to the rematch"), `/t/${rematch}`);
}

function mountWatching() {
  let dismissed = false;
  let missedTheDeal = false;
  mountNotice(() => {
    const { you, phase, seats, end } = state;
    if (phase === "lobby") missedTheDeal = you.seat === null;
    if (dismissed || isAsking() || you.seat !== null || phase === "lobby" || end) return null;
    const maySit = openSeats().length > 0;
    const later =
      seats.length < MOST_SEATS
        ? t("Every seat has its player, but you can join a rematch.")
        : t("The table is full.");
    const late = missedTheDeal && [t("The game began before you joined."), " "];
    return notice(
      [late, t("You are watching."), !maySit && [" ", later]],
      maySit && button(t("Take a seat"), takeSeatDialog, SMALL_PRIMARY),
      iconButton("close", t("Just watch"), () => (dismissed = true)),
    );
  }, true);
}

function mountRecap() {
  const lastSeen = setting("lastSeen", { table: "", time: 0 });
  /** @type {string[] | undefined} */
  let latest;
  let words = "";
  let position = -1;
  const dismiss = () => (words = "");

  mountNotice(() => {
    const { recap, you, at, end, settings } = state;
    const { table, time } = lastSeen.get();
    const returning = table !== id || Date.now() - time > RECAP_AFTER_MS;
    lastSeen.set({ table: id, time: Date.now() });

    // Each new connection brings a new list, and later states keep that one.
    if (recap !== latest && returning && !end && you.seat !== null && !settings.slow) {
      [words, position] = [recap?.join(" "), at];
    } else if (at !== position && you.turn && state.board?.step !== "pickup") {
      words = "";
    }
    latest = recap;
    if (!words) return null;
    const welcome = [h("strong", {}, t("Welcome back")), h("p", {}, words)];
    return notice(welcome, button(t("Carry on"), dismiss, SMALL_PRIMARY));
  });
}
