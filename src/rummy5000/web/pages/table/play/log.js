// What has happened this round: the latest lines on the felt, all of them a tap away, and each
// one spoken as it comes.

import { spoken } from "../../../board/group.js";
import { changed, fill, h, icon } from "../../../shared/dom.js";
import { iconButton } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";

/** @import { State, TableEvent } from "../../../transport/types.js" */

const LINES_IN_SIGHT = 5;
const LINES_SPOKEN = 20;

export class Log {
  /** @type {TableEvent[]} */
  #events = [];
  #since = 0;
  #latest = h("span", { class: "log-lines", "aria-hidden": true });
  #whole = h("div", { class: "stack tight log-whole" });
  button = h(
    "button",
    { class: "log", type: "button", onclick: () => this.#open() },
    icon("list"),
    spoken(t("Log")),
    this.#latest,
  );
  /** Stands in for the lines when the melds need their room. */
  icon = iconButton("list", t("Log"), () => this.#open(), {
    class: "button-quiet button-icon log-icon",
  });
  voice = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });

  /**
   * @param {State} state
   * @param {TableEvent[]} events
   * @param {boolean} live They have only just happened.
   */
  follow({ you }, events, live) {
    const all = [...this.#events, ...events];
    const deal = all.findLastIndex(({ kind }) => kind === "deal");
    this.#events = all.slice(Math.max(deal, 0));
    this.#since = you.since;

    if (live) this.voice.append(...events.map(({ text }) => h("p", {}, text)));
    while (this.voice.children.length > LINES_SPOKEN) this.voice.firstElementChild?.remove();

    const lines = this.#events.slice(-LINES_IN_SIGHT);
    this.button.hidden = lines.length === 0;
    if (!changed(this.#latest, lines, this.#since)) return;
    fill(
      this.#latest,
      lines.map((event) => h("span", this.#look(event), event.text)),
    );
    if (this.#whole.isConnected) this.#drawWhole();
  }

  #open() {
    this.#drawWhole();
    openDialog(t("This round"), this.#whole);
  }

  /** @param {TableEvent} event */
  #look({ seat, n }) {
    return { class: [seat !== null && `seat-${seat}`], "data-earlier": n <= this.#since };
  }

  #drawWhole() {
    /** @param {string} heading @param {TableEvent[]} events */
    const part = (heading, events) =>
      events.length > 0 && [
        h("h3", { class: "eyebrow" }, heading),
        h(
          "ol",
          { class: "plain-list", tabindex: 0, "aria-label": heading },
          events.map((event) => h("li", this.#look(event), event.text)),
        ),
      ];
    const recent = this.#events.filter(({ n }) => n > this.#since);
    const earlier = this.#events.filter(({ n }) => n <= this.#since);
    fill(
      this.#whole,
      part(earlier.length > 0 ? t("Since your last turn") : t("Since the deal"), recent),
      part(t("Earlier"), earlier),
    );
  }
}
