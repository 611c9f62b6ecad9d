// The second half of a double tap must not press whatever the first half brought up under the
// finger: a dialog's answer, "Next round" after going out, or "Draw" after "Next round".

export const DOUBLE_TAP_MS = 400; // as long as Chromium counts two touches as a pair

export function ignoreSecondTaps() {
  /** @type {Element | null} */
  let last = null;
  /** @param {MouseEvent} tap */
  const onTap = (tap) => {
    const fromKeyboard = tap.detail === 0;
    if (fromKeyboard || !(tap.target instanceof Element)) return;
    const pressed = tap.target.closest("a, button");
    // Where the browser counts taps, its count also catches a double tap that is slow.
    if (tap.detail > 1 && pressed && pressed !== last) {
      tap.stopPropagation();
      tap.preventDefault();
    } else {
      last = pressed;
      guardSpot(tap, pressed);
    }
  };
  addEventListener("click", onTap, { capture: true });
}

/**
 * For a moment, a button that arrives where the tap fell lets taps through to what is behind it.
 * @param {MouseEvent} tap
 * @param {Element | null} pressed
 */
function guardSpot(tap, pressed) {
  const until = performance.now() + DOUBLE_TAP_MS;
  /** @type {Element[]} */
  const arrivals = [];

  const look = () => {
    const found = document.elementFromPoint(tap.clientX, tap.clientY)?.closest("a, button");
    if (!found || found === pressed) return;
    found.setAttribute("data-arriving", "");
    arrivals.push(found);
  };
  // Changes are seen before any further tap can be, and frames catch what slides into place.
  const changes = new MutationObserver(look);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  const watch = () => {
    if (performance.now() < until) {
      look();
      requestAnimationFrame(watch);
    } else {
      changes.disconnect();
      for (const button of arrivals) button.removeAttribute("data-arriving");
    }
  };
  requestAnimationFrame(watch);
}
