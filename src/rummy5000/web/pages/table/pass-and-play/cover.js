// The cover lies where the hand would be, so that everyone can still watch the table.

import { cardSymbol } from "../../../board/cards.js";
import { changed, h } from "../../../shared/dom.js";
import { keepPlace } from "../../../shared/taps.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, refill } from "../../../shared/widgets/controls.js";
import { clearToasts } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { board, send, sendQuietly, slots, state, subscribe } from "../page.js";
import { playSound } from "../sounds.js";

/** @import { State } from "../../../transport/types.js" */

export function mountCover() {
  const element = h("section", {
    class: "cover grid tight",
    "aria-label": t("Pass and play"),
    "aria-live": "polite",
    tabindex: -1,
    hidden: true,
  });
  slots.cover.append(element);
  /** @type {State | undefined} */
  let before;

  subscribe(() => {
    const { cover, phase, call, seats } = state;
    const hadFocus = element.contains(document.activeElement);
    element.hidden = !cover || !(phase === "play" || phase === "call");
    const names = seats.map(({ name }) => name);
    if (changed(element, cover, call?.window, names)) refill(element, contents());

    if (cover && before?.hand) {
      clearToasts(); // a refusal may name a card
      // The cover and not its button, or a key held down would show the next hand.
      element.focus({ preventScroll: true });
      keepPlace(element, () => t("Pass the device on first."));
    } else if (before?.cover?.callers.length && !cover?.callers.length) {
      keepPlace(element, () => t("Too late: that discard can no longer be called."));
    } else if (hadFocus && element.hidden) {
      board.slots.actions.querySelector("button")?.focus({ preventScroll: true });
    }
    const wanted = cover && cover.seat !== null && before?.cover?.seat === null;
    if (wanted && state.table.friends) playSound("turn");
    before = state;
  });
  document.addEventListener("visibilitychange", coverIfAsleep);
}

/** Anyone may be the one to wake the device, and it may do so before the table has answered. */
async function coverIfAsleep() {
  if (!document.hidden || state.cover || !state.hand || state.you.seats.length < 2) return;
  document.body.classList.add("covering");
  await sendQuietly({ type: "show_cards", at: state.at, seat: null });
  document.body.classList.remove("covering");
}

/**
 * In two parts, so that where room is short it is what it shares with another name that is cut:
 * "G…ma" and "G…pa".
 * @param {string} name
 * @param {string[]} others
 */
function distinctName(name, others) {
  const letters = [...name];
  /** @param {string} other */
  const shared = (other) => letters.findIndex((letter, at) => letter !== [...other][at]);
  const cut = Math.max(...others.map(shared));
  const parts = cut < 3 ? [letters] : [letters.slice(0, cut), letters.slice(cut)];
  const spans = parts.map((part) => h("span", { class: "clip" }, part.join("")));
  return h("bdi", { class: "caller-name" }, spans);
}

function contents() {
  const { cover, call, seats } = state;
  if (!cover) return null;
  const { seat, callers } = cover;
  if (seat !== null) {
    const { name } = seats[seat];
    const words =
      call?.winner === null
        ? t("{name} may call the {card}", { name, card: cardSymbol(call.card) })
        : t("{name} is next", { name });
    const show = () => send({ type: "show_cards", at: state.at, seat });
    return [
      h("h2", { class: "line" }, avatar(name, seat), h("span", {}, words)),
      button(t("Show my cards"), show, { class: "button-primary button-large" }),
    ];
  }
  if (call && callers.length > 0) {
    /** @param {number} caller */
    const callButton = (caller) => {
      const { name } = seats[caller];
      const command = { type: "call", window: call.window, choose: true, seat: caller };
      const others = callers.filter((each) => each !== caller).map((each) => seats[each].name);
      return button(distinctName(name, others), () => send(command), {
        class: `seat-${caller}`,
        "aria-label": t("“Rummy!” for {name}", { name }),
      });
    };
    return [
      h("p", { class: "small muted" }, t("To call “Rummy!”, press your name.")),
      h("div", { class: "cover-callers" }, callers.map(callButton)),
    ];
  }
  const backs = [1, 2, 3].map(() => cardElement(null, { small: true, decorative: true }));
  return [
    h("div", { class: "card-row" }, backs),
    h("p", { class: "small muted" }, t("Every hand is covered.")),
  ];
}
