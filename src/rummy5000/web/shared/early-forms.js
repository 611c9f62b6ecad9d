// A classic script that runs before any form is drawn. Modules fill in some forms, such as a
// puzzle's rating, so one that is sent before they have arrived waits for them.
{
  /** @type {HTMLElement | null} */
  let pressed = null;

  /** @param {SubmitEvent} event */
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = event.submitter;
  };

  addEventListener("submit", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("submit", hold, true);
    setTimeout(() => pressed?.click());
  });
}
