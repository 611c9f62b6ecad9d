// When the table waits for someone who is away, or has walked off with the page open.

import { button, SMALL } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { now, send, state } from "../page.js";
import { actAsHost, mountNotice, notice, SMALL_PRIMARY, whyNoHost } from "./parts.js";

const WAIT_AGAIN_MS = 60_000;

export function mountHeldUp() {
  let timer = 0;
  /** Whom this player has chosen to wait for, and until when. */
  let excused = { seat: -1, until: 0 };

  const { draw } = mountNotice(() => {
    const { seats, you, waiting, phase } = state;
    clearTimeout(timer);
    const awaited = waiting?.seats ?? [state.board?.turn ?? -1];
    const seat = awaited.find((one) => !you.seats.includes(one)) ?? -1;
    if (you.seat === null || seat < 0 || seats[seat].stand_in) return null;
    const { name, away, host } = seats[seat];
    // The lobby's foot already offers to replace a host who is away.
    if (phase === "lobby" && away) return null;

    const overdueAt = waiting?.ends ?? Infinity;
    const atOnce = away && (you.host || you.may_host);
    const from = Math.max(atOnce ? 0 : overdueAt, excused.seat === seat ? excused.until : 0);
    if (now() < from) {
      if (from < Infinity) timer = setTimeout(draw, from - now());
      return null;
    }

    const wait = () => (excused = { seat, until: now() + WAIT_AGAIN_MS });
    const standIn = () => send({ type: "stand_in", seat, on: true });
    const takeOver = async () => (await standIn()).type === "ok" && send({ type: "act_as_host" });
    const needsHost = !you.host && now() < overdueAt;
    const words = away
      ? t("{name} is away.", { name })
      : t("The table has waited a while for {name}.", { name });
    const goOn =
      phase === "lobby"
        ? button(t("Act as host"), takeOver, SMALL_PRIMARY)
        : button(t("Let a bot stand in"), standIn, SMALL_PRIMARY);
    return notice(
      [words, needsHost && !host && [" ", whyNoHost()]],
      button(t("Wait"), wait, SMALL),
      needsHost ? actAsHost(SMALL_PRIMARY) : goOn,
    );
  }, true);
}
