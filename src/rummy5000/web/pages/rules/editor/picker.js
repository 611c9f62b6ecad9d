// Choosing the house rules for a game: a preset, a saved set, or anything else from the editor.

import { fill, find, h, icon } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { asFailure } from "../../../shared/widgets/ask.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { checkRules, fetchEditor, listSets, sameRules } from "./server.js";

/** @import { Changes, RuleSet } from "./server.js" */

const UNUSED_CHANGES = {
  title: "Drop your changes?",
  text: "They only count once you press “Use these rules”.",
  yes: "Drop them",
  no: "Keep editing",
  danger: true,
};

/**
 * In a form, it sends the field "rules", and holds the form back while they cannot be played.
 * @param {object} [options]
 * @param {Changes} [options.rules] Otherwise those of `?rules=` in the address, or standard.
 * @param {() => number} [options.players] Call `check()` when this changes.
 * @param {(rules: Changes) => unknown} [options.onchange] Not called by `show()`.
 */
export function rulesPicker({ rules = rulesInAddress(), players, onchange } = {}) {
  loadStyles("pages/rules/editor/picker");
  const sent = h("input", { type: "hidden", name: "rules" });
  const select = h("select", { "aria-label": "House rules" });
  const change = h("button", { class: "button", type: "button" }, icon("pencil"), "Change");
  change.ariaLabel = "Change the rules";
  const words = h("ul", { class: "plain-list rules-picker-words" });
  const trouble = h("p", { class: "notice notice-error", role: "alert", hidden: true });
  /** @type {{ presets: RuleSet[], saved: RuleSet[] }} */
  let sets = { presets: [], saved: [] };
  /** @type {RuleSet[]} */
  let offered = [];
  /** @type {RuleSet} */
  let chosen = { name: "", changes: rules };
  /** @type {RuleSet | null} Rules that are in no list. They stay on offer after another choice. */
  let unsaved = null;
  let checks = 0;

  function drawChoices() {
    const known = [...sets.saved, ...sets.presets];
    const alike = known.filter((set) => sameRules(set.changes, chosen.changes));
    let shown = alike.find((set) => set.name === chosen.name) ?? alike[0];
    if (!shown) {
      unsaved = { name: chosen.name || "House rules", changes: chosen.changes };
      shown = unsaved;
    } else if (unsaved && sameRules(unsaved.changes, shown.changes)) {
      unsaved = null;
    }
    const own = unsaved ? [unsaved, ...sets.saved] : sets.saved;
    offered = [...sets.presets, ...own];
    /** @type {(label: string, group: RuleSet[]) => false | HTMLElement} */
    const group = (label, group) =>
      group.length > 0 &&
      h(
        "optgroup",
        { label },
        group.map((set) => h("option", {}, set.name)),
      );
    fill(select, group("Presets", sets.presets), group("Yours", own));
    select.selectedIndex = offered.indexOf(shown);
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
    select.setCustomValidity("");
    if (sets.presets.length) drawChoices();
    check();
  }

  /** @param {RuleSet} set */
  function choose(set) {
    show(set);
    onchange?.(set.changes);
  }

  async function loadSets() {
    try {
      sets = await listSets();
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
    find("[data-action=use]", form).textContent = "Use these rules";
    const editor = new Editor(form, {
      players: players?.(),
      onuse({ name, changes }) {
        choose({ name, changes });
        dialog.close();
      },
    });
    const own = offered[select.selectedIndex];
    await editor.open({ name: own?.id ? own.name : "", changes: chosen.changes });
    const dialog = openDialog("House rules", form);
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
    element: h("div", { class: "stack tight" }, sent, row, words, trouble),
    value: () => chosen.changes,
    /** @param {Changes} changes */
    show: (changes) => show(sameRules(changes, chosen.changes) ? chosen : { name: "", changes }),
    check,
  };
}

/** @returns {Changes} */
function rulesInAddress() {
  try {
    const rules = JSON.parse(new URLSearchParams(location.search).get("rules") ?? "{}");
    return rules?.constructor === Object ? rules : {};
  } catch {
    return {};
  }
}
