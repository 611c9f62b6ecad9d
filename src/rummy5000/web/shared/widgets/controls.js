// Buttons and fields that are built in the browser.

import { changed, fill, h, icon } from "../dom.js";

/** @import { Attributes, Child } from "../dom.js" */

/**
 * Like `fill`, but content that reads as it did is left alone, so that other people's moves never
 * close a list or swallow a tap. Its listeners may therefore be those of an earlier call.
 * @param {HTMLElement} element
 * @param {...Child} content
 */
export function redraw(element, ...content) {
  const fresh = h("div", {}, content);
  const html = fresh.innerHTML.replace(/field-\d+/g, "");
  if (changed(element, html)) refill(element, ...fresh.childNodes);
}

/** Like `fill`, but the focus returns to the control with the same `data-key`. @type {typeof fill} */
export function refill(element, ...content) {
  const focused = element.querySelector(":focus")?.getAttribute("data-key");
  fill(element, content);
  const same = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

export const PRIMARY = { class: "button-primary" };
export const SMALL = { class: "button-small" };

/** Returns a function that runs `action`, unless it is still under way. @param {() => unknown} action */
export function oneAtATime(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  };
}

/**
 * A button that ignores taps while its command is under way.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(label, action, attributes = {}) {
  const key = attributes["aria-label"] ?? (typeof label === "string" ? label : null);
  /** @type {() => unknown} */
  const onclick = oneAtATime(() => element.getAttribute("aria-disabled") === "true" || action());
  const look = { "data-key": key, ...attributes, class: ["button", attributes.class] };
  const element = bareButton(null, { ...look, onclick }, label);
  return element;
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function iconButton(picture, label, action, attributes = {}) {
  return button(icon(picture), action, {
    class: "button-quiet button-icon",
    "aria-label": label,
    title: label,
    ...attributes,
  });
}

/**
 * A button with a look of its own. Its key keeps the focus on it when it is drawn again.
 * @type {(key: string | null, attributes: Attributes, ...content: Child[]) => HTMLButtonElement}
 */
export const bareButton = (key, attributes, ...content) =>
  h("button", { type: "button", "data-key": key, ...attributes }, content);

/**
 * A button that closes the dialog that it is in, and then acts.
 * @type {(picture: string, label: string, action: () => unknown) => HTMLElement}
 */
export function menuItem(picture, label, action) {
  const item = button([icon(picture), label], () => {
    item.closest("dialog")?.close();
    return action();
  });
  return item;
}

/** @type {(picture: string, label: string, href: string, more?: Attributes) => HTMLElement} */
export const linkButton = (picture, label, href, more) =>
  h("a", { class: "button", href, ...more }, icon(picture), label);

/** @type {(label: Child, href: string) => HTMLElement} */
export const primaryLink = (label, href) => h("a", { class: "button button-primary", href }, label);

/** A form that is just its button. @param {Child} label @param {string} action */
export const postButton = (label, action, look = "button-primary") =>
  h("form", { method: "post", action }, h("button", { class: ["button", look] }, label));

/** @type {(summary: Child, ...content: Child[]) => HTMLElement} */
export const fold = (summary, ...content) =>
  h("details", { class: "fold" }, h("summary", {}, summary), content);

/** Says why something was refused, and takes no room while it is empty. */
export const problemLine = (look = "field-error") =>
  h("p", { class: [look, "optional"], role: "alert" });

/** Send a form by script, once at a time. @param {HTMLElement} form @param {() => unknown} send */
export function onSubmit(form, send) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("submit", oneAtATime(send));
}

/**
 * A form that is sent once at a time, and shows why it was refused.
 * @param {() => Promise<string | undefined>} send Resolves to that reason.
 * @param {...Child} content
 */
export function form(send, ...content) {
  const problem = problemLine();
  const element = h("form", { class: "stack tight" }, content, problem);
  onSubmit(element, async () => {
    problem.textContent = (await send()) ?? "";
    const [input, another] = element.querySelectorAll("input");
    if (!another) input?.setAttribute("aria-invalid", String(Boolean(problem.textContent)));
  });
  return element;
}

let fieldsMade = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child} [hint]
 */
export function field(label, control, hint) {
  const id = `field-${fieldsMade++}`;
  control.id = id;
  control.dataset.key = label;
  if (hint) control.setAttribute("aria-describedby", `${id}-hint`);
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    control,
    hint ? h("p", { class: "field-hint", id: `${id}-hint` }, hint) : null,
  );
}

/**
 * @template Value
 * @param {[Value, string][]} choices
 * @param {Value} chosen
 * @param {(value: Value) => unknown} [onChange]
 * @param {string} [label] For one that stands in no `field`.
 */
export function dropDown(choices, chosen, onChange, label) {
  const onchange = () => onChange?.(choices[select.selectedIndex][0]);
  const select = h(
    "select",
    { onchange, "aria-label": label, "data-key": label },
    choices.map(([value, words]) =>
      h("option", { value: value ?? "", selected: value === chosen }, words),
    ),
  );
  return select;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function checkBox(label, checked, onChange) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-key": label,
    onchange: () => onChange(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}

/** @type {(checked: boolean, onChoose: () => void, ...content: Child[]) => HTMLElement} */
export function seatChoice(checked, onChoose, ...content) {
  const radio = h("input", { type: "radio", name: "seat", checked, onchange: onChoose });
  return h("label", { class: "choice" }, radio, content);
}

/**
 * Radio buttons side by side.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} names
 * @param {string} chosen
 * @param {(value: Value) => unknown} onChange
 */
export function segments(label, names, chosen, onChange) {
  const choices = /** @type {Value[]} */ (Object.keys(names)).map((value) => {
    const radio = { type: "radio", name: label, value, checked: value === chosen };
    const input = h("input", { ...radio, onchange: () => onChange(value) });
    return h("label", {}, input, h("span", {}, names[value]));
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, choices);
}
