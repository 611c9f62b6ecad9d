// `<html data-settled>` says that the page has caught up: the board is drawn at its present size,
// no card is in the air, no question awaits the table's answer, and no control is resting.

let underWay = 0;

/**
 * Withhold the signal until some work is done.
 * @template Result
 * @param {Promise<Result>} work
 */
export async function settleAfter(work) {
  underWay += 1;
  document.documentElement.toggleAttribute("data-settled", false);
  try {
    return await work;
  } finally {
    // What the work leads to is drawn by the first frame, and its new sizes seen by the second.
    nextFrame()
      .then(nextFrame)
      .then(() => document.documentElement.toggleAttribute("data-settled", --underWay === 0));
  }
}

export const nextFrame = () => new Promise(requestAnimationFrame);

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
