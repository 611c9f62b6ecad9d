// When the table waits for someone who is away, or has walked off with the page open.

import { button } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { actAsHost, notice, PLAIN, PRIMARY, whyNoHost } from "./parts.js";

/** @import { State } from "../../../transport/types.js" */
/** @import { Part } from "./parts.js" */

const WAIT_AGAIN_MS = 60_000;

/** @type {Part} */
export function heldUp(page, draw) {
  let timer = 0;
  /** Whom this player has chosen to wait for, and until when. */
  let excused = { seat: -1, until: 0 };

  /** @param {State} state */
  function update(state) {
    const { seats, you, waiting, phase } = state;
    clearTimeout(timer);
    const seat = (waiting?.seats ?? [state.board?.turn ?? null]).find(
      (one) => !you.seats.includes(one ?? -1),
    );
    if (you.seat === null || seat === undefined || seat === null || seats[seat].stand_in) {
      return draw(null, () => null);
    }
    const { name, away } = seats[seat];
    // The lobby's foot already offers to replace a host who is away.
    if (phase === "lobby" && away) return draw(null, () => null);

    const overdueAt = waiting?.ends ?? Infinity;
    const atOnce = away && (you.host || you.may_host);
    const from = Math.max(atOnce ? 0 : overdueAt, excused.seat === seat ? excused.until : 0);
    const now = page.now();
    if (now < from) {
      if (from < Infinity) timer = setTimeout(update, from - now, state);
      return draw(null, () => null);
    }

    const wait = () => {
      excused = { seat, until: page.now() + WAIT_AGAIN_MS };
      update(page.state() ?? state);
    };
    const standIn = () => page.send({ type: "stand_in", seat, on: true });
    const takeOver = async () => {
      if ((await standIn()).type === "ok") await page.send({ type: "act_as_host" });
    };
    const needsHost = !you.host && now < overdueAt;
    const words = [
      away
        ? t("{name} is away.", { name })
        : t("The table has waited a while for {name}.", { name }),
      needsHost && !seats[seat].host && [" ", whyNoHost(state)],
    ];
    draw([seat, words, needsHost, phase === "lobby"], () => {
      const goOn =
        phase === "lobby"
          ? button(t("Act as host"), takeOver, PRIMARY)
          : button(t("Let a bot stand in"), standIn, PRIMARY);
      const choice = needsHost ? actAsHost(page, PRIMARY) : goOn;
      return notice(words, button(t("Wait"), wait, PLAIN), choice);
    });
  }
  return update;
}
