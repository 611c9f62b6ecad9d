// The cover lies where the hand would be, so that everyone can still watch the table.

import { cardSymbol } from "../../../board/cards.js";
import { h } from "../../../shared/dom.js";
import { keepPlace } from "../../../shared/taps.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, redrawer } from "../../../shared/widgets/controls.js";
import { clearToasts } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountCover(page) {
  const element = h("section", {
    class: "cover",
    "aria-label": t("Pass and play"),
    "aria-live": "polite",
    tabindex: -1,
    hidden: true,
  });
  const draw = redrawer(element);
  page.slots.cover.append(element);
  /** @type {State | undefined} */
  let before;

  page.subscribe((state) => {
    const { cover, phase, call, seats } = state;
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !cover || !(phase === "play" || phase === "call");
    draw([cover, call?.window, seats.map(({ name }) => name)], () => contents(page, state));

    if (cover && before?.hand) {
      clearToasts(); // a refusal may name a card
      // The cover and not its button, or a key held down would show the next hand.
      element.focus({ preventScroll: true });
      keepPlace(element, () => t("Pass the device on first."));
    } else if (before?.cover?.callers.length && !cover?.callers.length) {
      keepPlace(element, () => t("Too late: that discard can no longer be called."));
    } else if (hadFocus && element.hidden) {
      page.slots.actions.querySelector("button")?.focus({ preventScroll: true });
    }
    const wanted = cover && cover.seat !== null && before?.cover?.seat === null;
    if (wanted && state.table.friends) page.sound("turn");
    before = state;
  });
}

/**
 * @param {TablePage} page
 * @param {State} state
 */
function contents(page, { cover, call, seats }) {
  if (!cover) return null;
  const { seat, callers } = cover;
  if (seat !== null) {
    const { name } = seats[seat];
    const words =
      call?.winner === null
        ? t("{name} may call the {card}", { name, card: cardSymbol(call.card) })
        : t("{name} is next", { name });
    const show = () => page.send({ type: "show_cards", at: page.state()?.at, seat });
    return [
      h("h2", {}, avatar(name, seat), h("span", {}, words)),
      button(t("Show my cards"), show, { class: "button-primary button-large" }),
    ];
  }
  if (call && callers.length > 0) {
    /** @param {number} caller */
    const callButton = (caller) => {
      const { name } = seats[caller];
      const command = { type: "call", window: call.window, choose: true, seat: caller };
      return button(h("bdi", {}, name), () => page.send(command), {
        class: `seat-${caller}`,
        "aria-label": t("“Rummy!” for {name}", { name }),
      });
    };
    return [
      h("p", {}, t("To call “Rummy!”, press your name.")),
      h("div", { class: "cover-callers" }, callers.map(callButton)),
    ];
  }
  const backs = [1, 2, 3].map(() => cardElement(null, { small: true, decorative: true }));
  return [h("div", { class: "cover-backs" }, backs), h("p", {}, t("Every hand is covered."))];
}
