// Choosing the house rules for a game: a preset, a saved set, or anything else from the editor.

import { fill, find, h, icon } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { asFailure } from "../../../shared/widgets/ask.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { checkRules, fetchEditor, isNameTaken, listSets, sameRules } from "./server.js";

/** @import { Changes, RuleSet } from "./server.js" */

const UNUSED_CHANGES = {
  title: t("Drop your changes?"),
  text: t("They only count once you press “Use these rules”."),
  yes: t("Drop them"),
  no: t("Keep editing"),
  danger: true,
};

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
  loadStyles("pages/rules/editor/picker");
  const sent = h("input", { type: "hidden", name: "rules" });
  const sentName = h("input", { type: "hidden", name: "rules_name" });
  const select = h("select", { "aria-label": t("House rules") });
  const change = h("button", { class: "button", type: "button" }, icon("pencil"), t("Change"));
  change.setAttribute("aria-label", t("Change the rules"));
  const words = h("ul", { class: "plain-list rules-picker-words" });
  const trouble = h("p", { class: "notice notice-error", role: "alert", hidden: true });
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
    /** @type {(label: string, group: RuleSet[]) => false | HTMLElement} */
    const group = (label, group) =>
      group.length > 0 &&
      h(
        "optgroup",
        { label },
        group.map((set) => h("option", {}, set.title ?? set.name)),
      );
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

  /** @param {string} reason */
  function complain(reason) {
    trouble.textContent = reason;
    trouble.hidden = !reason;
  }

  async function check() {
    const number = ++checks;
    const draft = { rules: chosen.changes, players: players?.() };
    const verdict = await checkRules(draft).catch(asFailure);
    if (number !== checks) return;
    const refused = verdict instanceof Error;
    complain(refused ? verdict.message : "");
    // A lost connection blames no rule, and must not hold the form back.
    select.setCustomValidity(refused && verdict.answer.key ? verdict.message : "");
    const keys = refused ? [] : new Set(["target", ...verdict.changed]);
    fill(words, !refused && [...keys].map((key) => h("li", {}, verdict.sentences[key])));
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
    try {
      const { presets, saved } = await listSets();
      // A preset's title is in the page's language, and is no name to keep with a game.
      sets = {
        presets: presets.map(({ name, changes }) => ({ name: "", title: name, changes })),
        saved,
      };
      drawChoices();
    } catch (error) {
      complain(asFailure(error).message);
    }
  }

  async function edit() {
    const [{ Editor }, page] = await Promise.all([
      import("./editor.js"),
      fetchEditor(),
      loadStyles("pages/rules/pictures"),
      loadStyles("pages/rules/editor/editor"),
    ]);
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
    dialog.addEventListener("close", loadSets);
    dialog.addEventListener("cancel", async (event) => {
      // A file chooser's own "cancel" bubbles up to here.
      if (event.target !== dialog || !event.cancelable || !editor.edited) return;
      event.preventDefault();
      if (await confirmDialog(UNUSED_CHANGES)) dialog.close();
    });
  }

  let opening = false;
  change.addEventListener("click", async () => {
    if (opening) return;
    opening = true;
    try {
      await edit();
    } catch (error) {
      complain(asFailure(error).message);
    } finally {
      opening = false;
    }
  });
  select.addEventListener("change", () => choose(offered[select.selectedIndex]));
  show(chosen);
  loadSets();

  const row = h("div", { class: "rules-picker-row" }, select, change);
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
