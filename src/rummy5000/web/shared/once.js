// A form that is sent twice, as by a double tap, makes one thing: both carry the same token, from
// which the server derives the new thing's id. A page that is come back to gets a new token.

const fresh = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
let token = fresh();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) token = fresh();
});

/** @param {string} address One with no query, which a script posts to. */
export const once = (address) => `${address}?once=${token}`;

/** @param {SubmitEvent} event */
function mark({ target: form }) {
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  form.querySelector("[name=once]")?.remove();
  const field = { type: "hidden", name: "once", value: token };
  form.append(Object.assign(document.createElement("input"), field));
}
addEventListener("submit", mark, { capture: true });
