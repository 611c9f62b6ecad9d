// The house rules editor, on its own page or in the picker's dialog.

import { fill, find, h } from "../../../shared/dom.js";
import { download } from "../../../shared/download.js";
import { onSite, POCKET } from "../../../shared/edition.js";
import { asFailure, ask, orComplain } from "../../../shared/widgets/ask.js";
import { button, iconButton, redraw } from "../../../shared/widgets/controls.js";
import { copyField } from "../../../shared/widgets/copy.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t, tn } from "../../../shared/words.js";
import { Field, isTyped } from "./fields.js";
import { askQuestions } from "./questions.js";
import { checkRules, isNameTaken, listSets, sameRules, saveSet } from "./server.js";

/** @import { Failure } from "../../../shared/widgets/ask.js" */
/** @import { RuleSet, Summary } from "./server.js" */

/**
 * @typedef {object} Options
 * @property {number} [players] How many are to play, where that is known.
 * @property {(summary: Summary) => void} onuse
 * @property {(summary: Summary) => void} [onchange] Called whenever the fields hold good rules.
 */

// Long enough that "25" is not refused on its way to "2500".
const TYPING_MS = 500;

/** @param {string} text Why they would be lost. */
export function mayDropChanges(text) {
  const answers = { yes: t("Drop them"), no: t("Keep editing"), danger: true };
  return confirmDialog({ title: t("Drop your changes?"), text, ...answers });
}

export class Editor {
  /** @type {Summary | null} The last rules that were good. */
  #summary = null;
  /** @type {Failure | null} */
  #refusal = null;
  /** @type {{ presets: RuleSet[], saved: RuleSet[] }} */
  #sets = { presets: [], saved: [] };
  #checks = 0;
  #typing = 0;
  #opening = "";

  /**
   * @param {HTMLElement} form
   * @param {Options} options
   */
  constructor(form, options) {
    this.form = form;
    this.options = options;
    this.fields = [...form.querySelectorAll("fieldset")].map((element) => new Field(element));
    this.name = /** @type {HTMLInputElement} */ (find("#rules-name", form));
    this.link = /** @type {HTMLInputElement} */ (find("#rules-link", form));
    const file = /** @type {HTMLInputElement} */ (find("[type=file]", form));

    /** @type {Record<string, () => unknown>} */
    const actions = {
      ask: () =>
        askQuestions(/** @type {HTMLTemplateElement} */ (find("template", form)), (changes) =>
          orComplain(() => this.#startFrom({ name: "", changes })),
        ),
      import: () => file.click(),
      review: () => this.#review(),
      use: () => this.#withRules((summary) => this.#use(summary)),
      save: () => this.#withRules((summary) => this.#save(summary)),
      copy: () => this.#withRules(() => copyField(this.link)),
      export: () => this.#withRules(({ links }) => download(links.file)),
      print: () => this.#withRules(({ links }) => openPage(`${links.read}#print`)),
    };
    for (const [name, action] of Object.entries(actions)) {
      find(`[data-action=${name}]`, form).addEventListener("click", action);
    }
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (target === file) return;
      clearTimeout(this.#typing);
      const typed = isTyped(/** @type {HTMLInputElement} */ (target));
      this.#typing = setTimeout(() => this.#check(), typed ? TYPING_MS : 0);
    });
    this.name.addEventListener("keydown", ({ key }) => key === "Enter" && actions.save());
    file.addEventListener("change", () => this.#import(file));
  }

  /** @param {RuleSet} start */
  async open(start) {
    await Promise.all([this.#load(start), this.#loadSets()]);
    this.#opening = JSON.stringify(this.#typed());
    this.form.inert = false;
  }

  /** Whether the fields differ from how they were opened. */
  get edited() {
    return JSON.stringify(this.#typed()) !== this.#opening;
  }

  #typed() {
    return Object.fromEntries(this.fields.map((field) => [field.key, field.read()]));
  }

  /**
   * Put a whole set of rules in the fields.
   * @param {RuleSet} set
   */
  async #load({ name, changes }) {
    const summary = await checkRules({ name, rules: changes });
    this.name.value = name;
    for (const field of this.fields) field.write(summary);
    this.#summary = summary;
    await this.#check();
  }

  /**
   * Start again from other rules. Resolves to whether the visitor went through with it.
   * @param {RuleSet} set
   */
  async #startFrom(set) {
    const changes = (await this.#check())?.changes;
    const { presets, saved } = this.#sets;
    const kept = [set, ...presets, ...saved];
    const unsaved = !changes || !kept.some((other) => sameRules(other.changes, changes));
    const why = t("These rules are not saved, and the others would take their place.");
    if (unsaved && !(await mayDropChanges(why))) return false;
    await this.#load(set);
    return true;
  }

  /** @param {Summary} summary A saved set's name is not passed on to rules that differ from it. */
  async #use(summary) {
    const renamed = isNameTaken(this.#sets.saved, summary);
    this.options.onuse(renamed ? await checkRules({ rules: summary.changes }) : summary);
  }

  async #loadSets() {
    this.#sets = await listSets();
    this.#drawSets();
  }

  /** Ask about what the fields now hold. Resolves to the summary, if they hold good rules. */
  async #check() {
    clearTimeout(this.#typing);
    const number = ++this.#checks;
    const draft = { name: this.name.value, rules: this.#typed(), players: this.options.players };
    const answer = await checkRules(draft).catch(asFailure);
    const summary = answer instanceof Error ? null : answer;
    if (number === this.#checks) {
      this.#refusal = answer instanceof Error ? answer : null;
      this.#summary = summary ?? this.#summary;
      this.#draw();
      if (summary) this.options.onchange?.(summary);
    }
    return summary;
  }

  /** @param {(summary: Summary) => unknown} action */
  async #withRules(action) {
    const summary = await this.#check();
    if (summary) await orComplain(() => action(summary));
    else this.#review();
  }

  /** Go to what is wrong, or else to what differs. */
  #review() {
    if (this.#refusal) {
      this.fields.find(({ key }) => key === this.#refusal?.answer.key)?.focus();
    } else {
      find("#differs", this.form).focus({ preventScroll: true });
      find(".editor-side", this.form).scrollIntoView();
    }
  }

  #draw() {
    const { form } = this;
    const summary = this.#summary;
    const refusal = this.#refusal;
    if (!summary) return;
    for (const field of this.fields) {
      field.explain(summary);
      field.blame(refusal?.answer.key === field.key ? refusal.message : null);
    }
    for (const fold of form.querySelectorAll("details")) {
      const count = fold.querySelectorAll("legend .badge:not([hidden])").length;
      const badge = find("summary .badge", fold);
      badge.textContent = tn("{count} changed", "{count} changed", count);
      badge.hidden = count === 0;
    }
    find(".editor-warning", form).textContent = summary.warning;
    this.link.value = refusal ? "" : summary.share;

    const status = find(".editor-status", form);
    const count = summary.changed.length;
    const changes = count ? tn("{count} change", "{count} changes", count) : t("No changes");
    redraw(status, refusal?.message ?? changes);
    status.classList.toggle("field-error", Boolean(refusal));
    find("[data-action=use]", form).hidden = Boolean(refusal);
    this.#drawChanges(summary);
    this.#markSets();
  }

  /** @param {Summary} summary */
  #drawChanges({ changed, sentences }) {
    /** @param {Field} field */
    const item = ({ key, title }) => {
      const onclick = async () => {
        const { [key]: _, ...others } = this.#summary?.changes ?? {};
        await orComplain(() => this.#load({ name: this.name.value, changes: others }));
        find("#differs", this.form).focus({ preventScroll: true });
      };
      const reset = iconButton("undo", t("Back to standard: {title}", { title }), onclick);
      return h("li", { class: "line spread" }, h("span", {}, sentences[key]), reset);
    };
    const items = this.fields.filter(({ key }) => changed.includes(key)).map(item);
    const none = h("li", { class: "muted" }, t("Nothing yet: these are the standard rules."));
    redraw(find(".editor-changes", this.form), items.length ? items : none);
  }

  #drawSets() {
    /** @param {RuleSet} set */
    const start = (set) => {
      const onclick = () => orComplain(() => this.#startFrom(set.id ? set : { ...set, name: "" }));
      return button(set.title ?? set.name, onclick, { class: "editor-set" });
    };
    /** @param {RuleSet} set */
    const own = (set) => {
      const remove = () => orComplain(() => this.#delete(set));
      const bin = iconButton("trash", t("Delete {name}", { name: set.name }), remove);
      return h("span", { class: "line" }, start(set), bin);
    };
    fill(find(".editor-sets", this.form), this.#sets.presets.map(start), this.#sets.saved.map(own));
    this.#markSets();
  }

  #markSets() {
    const sets = [...this.#sets.presets, ...this.#sets.saved];
    const changes = this.#refusal ? null : this.#summary?.changes;
    for (const [place, choice] of this.form.querySelectorAll(".editor-set").entries()) {
      const chosen = changes ? sameRules(sets[place].changes, changes) : false;
      choice.setAttribute("aria-pressed", String(chosen));
    }
  }

  /** @param {Summary} summary */
  async #save({ name, changes }) {
    if (!name) this.name.focus();
    if (!(await saveSet({ name, rules: changes }))) return;
    await this.#loadSets();
    toast(t("Saved. “{name}” is now offered wherever you choose rules.", { name }));
  }

  /** @param {RuleSet} set */
  async #delete(set) {
    const text = t("Games played by them, and links to them, are not affected.");
    const title = t("Delete “{name}”?", { name: set.name });
    if (!(await confirmDialog({ title, text, yes: t("Delete"), danger: true }))) return;
    await ask(`/api/rules/sets/${set.id}`, { method: "DELETE" });
    await this.#loadSets();
    find(".editor-set", this.form).focus();
  }

  /** @param {HTMLInputElement} input */
  async #import(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    const note = find(".editor-import-error", this.form);
    note.textContent = "";
    try {
      const set = await ask("/api/rules/import", { body: file });
      if (await this.#startFrom(set)) toast(t("Imported {file}.", { file: file.name }));
    } catch (error) {
      note.textContent = `${t("{file} was not imported.", { file: file.name })} ${asFailure(error).message}`;
    }
    input.value = ""; // so that the same file can be chosen again, once it is mended
  }
}

/** @param {string} address */
function openPage(address) {
  // The pocket edition runs in one tab at a time.
  if (POCKET || !open(address)) location.assign(onSite(address));
}
