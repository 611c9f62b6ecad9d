// The sheet that ends a round, and the one that ends the game.

import { flag } from "../../../board/group.js";
import { changed, fill, h, icon } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { pause, settleAfter } from "../../../shared/settled.js";
import { keepPlace } from "../../../shared/taps.js";
import { raceChart } from "../../../shared/widgets/race-chart.js";
import { listed, t, tn } from "../../../shared/words.js";
import { finishLine, scoreRows, standings } from "./score-rows.js";

/** @import { Result, State, TablePage } from "../../../transport/types.js" */

const CONFETTI = 28;

export class ScoreScreen {
  #head = h("header", { class: "score-head" });
  #rows = h("div", { class: "stack" });
  #waiting = h("p", { class: "score-waiting small muted", role: "status" });
  #next = h("button", { class: "button button-primary", type: "button" });
  #peek = h("button", { class: "button button-quiet", type: "button" });
  #body = h("div", { class: "score-body", tabindex: 0, role: "group", "aria-label": t("Scores") });
  #sheet = h("section", { class: "score paper", role: "dialog", "aria-labelledby": "score-title" });
  element = h("div", { class: "score-screen", hidden: true }, this.#sheet);
  #timer = 0;
  #page;
  #behind;

  /**
   * @param {TablePage} page
   * @param {HTMLElement} behind What the sheet covers.
   */
  constructor(page, behind) {
    this.#page = page;
    this.#behind = behind;
    this.#body.append(page.slots.verdict, this.#rows, page.slots.score);
    const own = h("div", { class: "score-next" }, this.#next);
    const foot = h(
      "footer",
      { class: "score-foot" },
      this.#waiting,
      this.#peek,
      page.slots.next,
      own,
    );
    this.#sheet.append(this.#head, this.#body, foot);
    this.#next.addEventListener("click", () => this.#goOn());
    this.#peek.addEventListener("click", () =>
      this.#cover(this.element.hasAttribute("data-aside")),
    );
    // The sheet stays until the next round, so Escape only moves it aside, as "Table" does.
    addEventListener("keydown", ({ key }) => {
      const onTop = !this.element.hidden && !document.querySelector("dialog[open]");
      if (key !== "Escape" || !onTop || this.#peek.hidden) return;
      this.#cover(false);
      this.#peek.focus();
    });
  }

  /**
   * @param {State} state
   * @param {number} delay Lets the last cards land before the sheet covers them.
   */
  show(state, delay) {
    const { result, end, you, seats, table } = state;
    if (!result && !end) {
      // Among friends the next deal may come on someone else's word, with a finger on its way.
      const why = () => t("The next round has begun.");
      const live = this.#next.matches("[aria-disabled=true]") ? [] : [this.#next];
      if (table.friends) for (const button of [this.#peek, ...live]) keepPlace(button, why);
      return this.#close();
    }

    const names = seats.map(({ name }) => name);
    if (changed(this.#rows, result, end, names, you.seat)) {
      flag(this.#sheet, { end });
      fill(this.#head, end ? endHead(state) : result && roundHead(state, result));
      fill(this.#rows, end ? endRows(state) : result && roundRows(state, result));
    }
    const ready = !end && you.seat !== null && Boolean(seats[you.seat].ready);
    this.#next.hidden = you.seat === null;
    const after = end?.scorepad ? t("Open the scorepad") : t("Rematch");
    this.#next.textContent = end ? after : t("Next round");
    this.#wait(ready);
    const rematch = end && table.friends && table.rematch && t("A rematch is waiting.");
    const waiting = !end && table.friends && (ready ? state.prompt : whoIsReady(state));
    this.#waiting.textContent = rematch || waiting || "";
    this.#peek.hidden = !state.board;
    if (!this.element.hidden || this.#timer) return;
    this.#timer = setTimeout(() => this.#open(), delay);
    settleAfter(pause(delay));
  }

  #open() {
    this.element.hidden = false;
    this.#body.scrollTop = 0;
    this.#cover(true);
    const first = this.#page.slots.next.querySelector("a, button") ?? this.#next;
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }

  #close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.element.hidden = true;
    this.#behind.inert = false;
  }

  /** @param {boolean} covering Otherwise only the sheet's foot shows, and the table can be seen. */
  #cover(covering) {
    flag(this.element, { aside: !covering });
    this.#behind.inert = covering;
    fill(this.#peek, icon(covering ? "eye" : "list"), covering ? t("Table") : t("Scores"));
  }

  /** @param {boolean} waiting */
  #wait(waiting) {
    this.#next.setAttribute("aria-disabled", String(waiting));
  }

  async #goOn() {
    const state = this.#page.state();
    if (!state || this.#next.matches("[aria-disabled=true]")) return;
    if (state.end?.scorepad) return location.assign(`/t/${state.table.id}/scorepad`);
    this.#wait(true);
    const command = state.end
      ? { type: "rematch" }
      : { type: "ready", window: state.result?.window };
    const answer = await this.#page.send(command);
    if (answer.table) location.assign(onSite(`/t/${answer.table}`));
    if (answer.table || answer.type !== "ok") this.#wait(false);
  }
}

/** @param {State} state */
function whoIsReady({ seats }) {
  const names = seats
    .filter((seat) => seat.ready && !seat.bot && !seat.stand_in)
    .map((seat) => seat.name);
  return names.length > 0 && t("Ready: {names}", { names: listed(names) });
}

/**
 * @param {State} state
 * @param {Result} result
 */
function roundHead({ rules }, { number, text }) {
  const rounds = Number(rules.changes.rounds ?? 0);
  return [
    h(
      "p",
      { class: "eyebrow" },
      number <= rounds
        ? t("Round {number} of {rounds}", { number, rounds })
        : t("Round {number} · playing to {target}", { number, target: rules.target }),
    ),
    h("h2", { id: "score-title" }, text),
  ];
}

/**
 * @param {State} state
 * @param {Result} result
 */
function roundRows(state, result) {
  // With friends these open beside the table, so that nobody is taken to be away.
  const look = { class: "button button-quiet", target: state.table.friends ? "_blank" : null };
  const links = studyLinks(state, `?round=${result.number}`, look);
  return h("div", {}, scoreRows(state, result), links && h("div", { class: "score-links" }, links));
}

/**
 * @param {State} state
 * @param {string} query
 * @param {Record<string, unknown>} look
 */
function studyLinks({ table, you, sheet }, query, look) {
  if (you.seat === null || table.lesson || table.practice || sheet.rounds.length === 0) return null;
  return [
    h("a", { ...look, href: `/t/${table.id}/review${query}` }, icon("chart"), t("Review")),
    h("a", { ...look, href: `/t/${table.id}/replay${query}` }, icon("play"), t("Replay")),
  ];
}

/** @param {State} state */
function endHead({ end, sheet, you }) {
  const rounds = sheet.rounds.length;
  const confetti = Array.from({ length: CONFETTI }, (_, piece) =>
    h("i", { class: `seat-${piece % 8}`, "--x": Math.random(), "--lag": Math.random() }),
  );
  return [
    you.seat !== null && end?.winner === you.seat && h("div", { class: "confetti" }, confetti),
    end?.winner !== null && h("span", { class: "score-trophy" }, icon("trophy")),
    h("h2", { id: "score-title" }, end?.text),
    rounds > 0 &&
      h("p", { class: "eyebrow" }, tn("After {count} round", "After {count} rounds", rounds)),
  ];
}

/** @param {State} state */
function endRows(state) {
  const { seats, sheet, rules, result } = state;
  const target = finishLine(rules, sheet.totals);
  return [
    sheet.rounds.length > 0 &&
      raceChart({ names: seats.map(({ name }) => name), target, ...sheet }),
    standings(state),
    result &&
      h(
        "details",
        { class: "fold" },
        h(
          "summary",
          {},
          t("Round {number}: {result}", { number: result.number, result: result.text }),
        ),
        scoreRows(state, result),
      ),
    h(
      "div",
      { class: "score-links" },
      studyLinks(state, "", { class: "button" }),
      h("a", { class: "button", href: "/" }, icon("home"), t("Home")),
    ),
  ];
}
