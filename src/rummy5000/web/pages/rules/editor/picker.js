// Choosing the house rules for a game: a preset, a saved set, or anything else from the editor.

import { fill, find, h, icon, listItems } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { button, problemLine } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { checkRules, isNameTaken, listSets, sameRules } from "./server.js";

/** @import { Changes, RuleSet } from "./server.js" */

/**
 * In a form, it sends the fields "rules" and "rules_name", and holds the form back while they
 * cannot be played.
 * @param {object} [options]
 * @param {Changes} [options.rules] Otherwise those of `?rules=` in the address, or standard.
 * @param {string} [options.name] The family's name for them.
 * @param {() => number} [options.players] Call `check()` when this changes.
 * @param {(rules: Changes, name: string) => unknown} [options.onchange] Not called by `show()`.
 */
export function rulesPicker({ rules, name = "", players, onchange } = {}) {
  const start = rules ? { rules, name } : (rulesInAddress() ?? { rules: {}, name });
  const sent = h("input", { type: "hidden", name: "rules" });
  const sentName = h("input", { type: "hidden", name: "rules_name" });
  const select = h("select", { "aria-label": t("House rules") });
  const change = button([icon("pencil"), t("Change")], () => edit().catch(complain), {
    "aria-label": t("Change the rules"),
  });
  const words = h("ul", { class: "plain-list field-hint" });
  const trouble = problemLine("notice notice-error");
  /** @type {{ presets: RuleSet[], saved: RuleSet[] }} */
  let sets = { presets: [], saved: [] };
  /** @type {RuleSet[]} */
  let offered = [];
  /** @type {RuleSet} */
  let chosen = { name: start.name, changes: start.rules };
  /** @type {RuleSet | null} Rules that are in no list. They stay on offer after another choice. */
  let unsaved = null;
  let checks = 0;

  function drawChoices() {
    const alike = [...sets.presets, ...sets.saved].filter((set) =>
      sameRules(set.changes, chosen.changes),
    );
    let shown =
      alike.find((set) => set.name === chosen.name) ?? (chosen.name ? undefined : alike[0]);
    if (!shown) {
      unsaved = { ...chosen, title: unsavedTitle() };
      shown = unsaved;
    } else if (unsaved && sameRules(unsaved.changes, shown.changes)) {
      unsaved = null;
    }
    // Rules that were chosen with no name take that of the saved set which they match.
    chosen = shown;
    sentName.value = shown.name;
    const own = unsaved ? [unsaved, ...sets.saved] : sets.saved;
    offered = [...sets.presets, ...own];
    /** @param {RuleSet} set */
    const option = (set) => h("option", {}, set.title ?? set.name);
    /** @type {(label: string, group: RuleSet[]) => false | HTMLElement} */
    const group = (label, group) => group.length > 0 && h("optgroup", { label }, group.map(option));
    fill(select, group(t("Presets"), sets.presets), group(t("Yours"), own));
    select.selectedIndex = offered.indexOf(shown);
  }

  /** One that no other choice has. */
  function unsavedTitle() {
    const name = chosen.name || t("House rules");
    const others = [...sets.presets, ...sets.saved].map((set) => ({
      ...set,
      name: set.title ?? set.name,
    }));
    return isNameTaken(others, { ...chosen, name }) ? t("{name} (not saved)", { name }) : name;
  }

  /** @param {unknown} error */
  function complain(error) {
    trouble.textContent = asFailure(error).message;
  }

  async function check() {
    const number = ++checks;
    const draft = { rules: chosen.changes, players: players?.() };
    const verdict = await checkRules(draft).catch(asFailure);
    if (number !== checks) return;
    const refused = verdict instanceof Error;
    trouble.textContent = refused ? verdict.message : "";
    // A lost connection blames no rule, and must not hold the form back.
    select.setCustomValidity(refused && verdict.answer.key ? verdict.message : "");
    const keys = refused ? [] : new Set(["target", ...verdict.changed]);
    fill(words, !refused && listItems([...keys].map((key) => verdict.sentences[key])));
  }

  /** @param {RuleSet} set */
  function show(set) {
    chosen = set;
    sent.value = JSON.stringify(set.changes);
    sentName.value = set.name;
    select.setCustomValidity("");
    if (sets.presets.length) drawChoices();
    check();
  }

  /** @param {RuleSet} set */
  function choose(set) {
    show(set);
    onchange?.(set.changes, set.name);
  }

  async function loadSets() {
    const { presets, saved } = await listSets();
    // A preset's title is in the page's language, and is no name to keep with a game.
    const titled = presets.map(({ name, changes }) => ({ name: "", title: name, changes }));
    sets = { presets: titled, saved };
    drawChoices();
  }

  async function edit() {
    const [{ Editor, mayDropChanges }, html] = await Promise.all([
      import("./editor.js"),
      ask("/rules/edit", { as: "text" }),
      loadStyles("pages/rules/pictures"),
      loadStyles("pages/rules/editor/editor"),
    ]);
    const page = new DOMParser().parseFromString(html, "text/html");
    const form = document.adoptNode(find(".editor", page));
    find("[data-action=use]", form).textContent = t("Use these rules");
    const editor = new Editor(form, {
      players: players?.(),
      onuse({ name, changes }) {
        choose({ name, changes });
        dialog.close();
      },
    });
    await editor.open(chosen);
    const dialog = openDialog(t("House rules"), form);
    dialog.classList.add("editor-dialog");
    dialog.addEventListener("close", () => loadSets().catch(complain));
    dialog.addEventListener("cancel", async (event) => {
      // A file chooser's own "cancel" bubbles up to here.
      if (event.target !== dialog || !event.cancelable || !editor.edited) return;
      event.preventDefault();
      const why = t("They only count once you press “Use these rules”.");
      if (await mayDropChanges(why)) dialog.close();
    });
  }

  select.addEventListener("change", () => choose(offered[select.selectedIndex]));
  show(chosen);
  loadSets().catch(complain);

  const row = h("div", { class: "with-button" }, select, change);
  return {
    element: h("div", { class: "stack tight" }, sent, sentName, row, words, trouble),
    value: () => chosen.changes,
    name: () => chosen.name,
    /** @type {(changes: Changes, name?: string) => void} */
    show(changes, name = sameRules(changes, chosen.changes) ? chosen.name : "") {
      show({ name, changes });
    },
    check,
  };
}

/** @returns {{ rules: Changes, name: string } | null} */
export function rulesInAddress() {
  const query = new URLSearchParams(location.search);
  try {
    const rules = JSON.parse(query.get("rules") ?? "null");
    return rules?.constructor === Object ? { rules, name: query.get("rules_name") ?? "" } : null;
  } catch {
    return null;
  }
}
