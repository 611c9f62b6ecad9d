// What the rules' pages and the picker all ask the server. It alone judges a set of rules.

import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";

/**
 * @typedef {Record<string, unknown>} Changes The house rules that differ from standard.
 * @typedef {{ id?: string, name: string, title?: string, changes: Changes }} RuleSet
 *   Only a saved set has an id. A title is shown in place of the name.
 * @typedef {{ name?: string, rules: Changes, players?: number }} Draft
 *
 * @typedef {object} Summary
 * @property {string} name
 * @property {string} title
 * @property {Changes} changes
 * @property {Record<string, unknown>} values Of every rule.
 * @property {Record<string, string>} sentences Of every rule.
 * @property {string[]} changed The keys that make a difference to the game.
 * @property {Record<string, string>} moot The keys that have no effect, each with the reason.
 * @property {string | null} warning
 * @property {{ read: string, edit: string, file: string, play: string }} links
 * @property {string} share
 *
 * @typedef {object} Nearest
 * @property {string} title Of the preset.
 * @property {Changes} changes
 * @property {string[]} differences From the preset.
 * @property {string[]} rest What else makes these rules differ from standard, and was not asked.
 */

/**
 * A refusal's answer has the `key` of the rule to blame.
 * @type {(draft: Draft) => Promise<Summary>}
 */
export const checkRules = (draft) => ask("/api/rules/check", { body: draft });

/**
 * Null if other rules are saved under the name, and the visitor would rather keep them.
 * @param {Draft} draft
 * @returns {Promise<RuleSet | null>}
 */
export async function saveSet(draft) {
  try {
    return await ask("/api/rules/sets?replace=false", { body: draft });
  } catch (error) {
    const { status, message } = asFailure(error);
    if (status !== 412) throw error;
    const sure = await confirmDialog({
      title: t("Replace them?"),
      text: message,
      yes: t("Replace"),
    });
    return sure ? ask("/api/rules/sets", { body: draft }) : null;
  }
}

/** @type {() => Promise<{ presets: RuleSet[], saved: RuleSet[] }>} */
export const listSets = () => ask("/api/rules/sets");

/**
 * Whether one of these sets has the name, but other rules.
 * @param {RuleSet[]} sets
 * @param {RuleSet} set
 */
export function isNameTaken(sets, { name, changes }) {
  /** @param {string} text */
  const plain = (text) => text.normalize("NFKC").toLowerCase();
  return sets.some((set) => plain(set.name) === plain(name) && !sameRules(set.changes, changes));
}

/**
 * @param {Changes} one
 * @param {Changes} other
 */
export function sameRules(one, other) {
  /** @param {Changes} changes */
  const written = (changes) => JSON.stringify(changes, Object.keys(changes).sort());
  return written(one) === written(other);
}
