// Groups of buttons that are redrawn in place and walked with the arrow keys.

const SLIDE_MS = 240;

/** @param {(Element | null)[]} elements */
const placeInFocus = (elements) => elements.indexOf(document.activeElement);

/**
 * Put children in order without moving the one in focus, which would lose it.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function arrange(parent, children) {
  const focused = placeInFocus([...parent.children]);
  for (const child of [...parent.children]) {
    if (!children.includes(/** @type {HTMLElement} */ (child))) child.remove();
  }
  if (children.some((child, place) => parent.children[place] !== child)) {
    const pivot = placeInFocus(children);
    if (pivot < 0) {
      parent.replaceChildren(...children);
    } else {
      children[pivot].before(...children.slice(0, pivot));
      children[pivot].after(...children.slice(pivot + 1));
    }
  }
  if (focused >= 0 && !parent.contains(document.activeElement)) {
    children[Math.min(focused, children.length - 1)]?.focus({ preventScroll: true });
  }
}

/**
 * Give a group one stop for the Tab key: the button in focus, or else the preferred one.
 * @param {HTMLElement[]} buttons
 * @param {HTMLElement | undefined} preferred
 */
export function oneTabStop(buttons, preferred) {
  const stop = buttons.find((button) => button === document.activeElement) ?? preferred;
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
}

/** @param {HTMLElement} group */
export function walkWithArrows(group) {
  group.addEventListener("keydown", (event) => {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const buttons = [...group.querySelectorAll("button")];
    const here = placeInFocus(buttons);
    /** @type {Record<string, number>} */
    const places = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 };
    if (here < 0 || !(event.key in places)) return;
    event.preventDefault();
    const next = buttons.at(places[event.key] % buttons.length);
    next?.focus();
    oneTabStop(buttons, next);
  });
}

/** @type {(element: Element, from: string, to: string, pace: number) => unknown} */
export const slide = (element, from, to, pace) =>
  element.animate({ translate: [from, to] }, { duration: SLIDE_MS * pace, easing: "ease" });
