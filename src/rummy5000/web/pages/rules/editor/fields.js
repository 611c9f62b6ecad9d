// One house rule in the editor, as pages/rules/editor/fields.html lays it out.

import { find } from "../../../shared/dom.js";

/** @import { Summary } from "./server.js" */

/** @param {HTMLInputElement} input */
export const isTyped = (input) => input.type === "text" || input.type === "textarea";

export class Field {
  /** @param {HTMLFieldSetElement} element */
  constructor(element) {
    this.element = element;
    this.key = element.dataset.key ?? "";
    this.kind = element.dataset.kind;
    this.title = element.dataset.title ?? "";
    this.inputs = /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll("[name]")]);
    /** Left blank, it has another rule's value. */
    this.follows = this.inputs[0].hasAttribute("data-follows");
    /** Blank stands for 0, which the placeholder puts in words. */
    this.nought = this.inputs[0].hasAttribute("data-nought");
    this.usual = [...element.querySelectorAll("button")];

    for (const button of this.usual) {
      button.addEventListener("click", () => {
        this.inputs[0].value = button.dataset.usual?.replace(/^0$/, "") ?? "";
        element.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
    element.addEventListener("input", () => this.#limitRanks());
  }

  /** The value as typed or chosen; undefined if it is left blank, and may be. */
  read() {
    const typed = this.inputs.map((input) => input.value.trim());
    const chosen = this.inputs.filter((input) => input.checked).map((input) => input.value);
    if (this.kind === "faces") return typed;
    if (this.kind === "ranks") return chosen;
    if (this.kind === "choice") return chosen[0];
    return (this.follows || this.nought) && !typed[0] ? undefined : typed[0];
  }

  /** @param {Summary} summary */
  write({ values, changes }) {
    const parts = [values[this.key]].flat().map(String);
    const blank = (this.follows || this.nought) && !(this.key in changes);
    for (const [place, input] of this.inputs.entries()) {
      if (isTyped(input)) input.value = blank ? "" : parts[place];
      else input.checked = parts.includes(input.value);
    }
    this.#limitRanks();
  }

  /** @param {Summary} summary */
  explain({ values, sentences, changed, moot }) {
    const { element, key } = this;
    const value = String(values[key]);
    element.disabled = key in moot;
    find("legend .badge", element).hidden = !changed.includes(key);
    find(".option-says", element).textContent = moot[key] ?? sentences[key];
    if (this.follows) this.inputs[0].placeholder = value;
    for (const button of this.usual)
      button.setAttribute("aria-pressed", String(button.dataset.usual === value));
    for (const picture of element.querySelectorAll("[data-way]")) {
      picture.toggleAttribute("hidden", picture.getAttribute("data-way") !== value);
    }
  }

  /** @param {string | null} reason */
  blame(reason) {
    find(".field-error", this.element).textContent = reason;
    for (const input of this.inputs) {
      if (isTyped(input)) input.setAttribute("aria-invalid", String(Boolean(reason)));
    }
    if (!reason) return;
    this.element.disabled = false;
    this.element.closest("details")?.setAttribute("open", "");
  }

  focus() {
    (this.inputs.find((input) => input.checked) ?? this.inputs[0]).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "center" });
  }

  #limitRanks() {
    if (this.kind !== "ranks") return;
    const most = Number(find("[data-most]", this.element).dataset.most);
    const full = this.inputs.filter((input) => input.checked).length >= most;
    for (const input of this.inputs) input.disabled = full && !input.checked;
  }
}
