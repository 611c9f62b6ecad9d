// The second half of a double tap must not press whatever the first half brought up under the
// finger: a dialog's answer, "Next round" after going out, or "Draw" after "Next round".

export const DOUBLE_TAP_MS = 350;
const SAME_SPOT = 12;

export function ignoreSecondTaps() {
  /** @type {{ event: MouseEvent, button: Element | null } | null} */
  let first = null;
  addEventListener(
    "click",
    (event) => {
      const fromKeyboard = event.detail === 0;
      if (fromKeyboard || !(event.target instanceof Element)) return;
      // A label passes its click on to its field, which is one tap and not two.
      if (event.target.closest("label")) return;
      const button = event.target.closest("button");
      if (first && button !== first.button && repeats(first.event, event)) {
        event.stopPropagation();
        event.preventDefault();
      } else {
        first = { event, button };
      }
    },
    { capture: true },
  );
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function repeats(first, second) {
  const apart = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && apart < SAME_SPOT;
}
