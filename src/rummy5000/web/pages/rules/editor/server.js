// What the editor and the picker ask the server. It alone judges a set of rules.

import { ask } from "../../../shared/widgets/ask.js";

/**
 * @typedef {Record<string, unknown>} Changes The house rules that differ from standard.
 * @typedef {{ id?: string, name: string, changes: Changes }} RuleSet A preset has no id.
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
 */

/**
 * A refusal's answer has the `key` of the rule to blame.
 * @type {(draft: Draft) => Promise<Summary>}
 */
export const checkRules = (draft) => ask("/api/rules/check", { body: draft });

/** @type {(draft: Draft) => Promise<RuleSet>} */
export const saveSet = (draft) => ask("/api/rules/sets", { body: draft });

/** @type {() => Promise<{ presets: RuleSet[], saved: RuleSet[] }>} */
export const listSets = () => ask("/api/rules/sets");

/** @param {RuleSet} set */
export const deleteSet = (set) => ask(`/api/rules/sets/${set.id}`, { method: "DELETE" });

/** @type {(file: File) => Promise<RuleSet>} */
export const readFile = (file) => ask("/api/rules/import", { body: file });

/** The editor's form, for use on another page. */
export async function fetchEditor() {
  return new DOMParser().parseFromString(await ask("/rules/edit", { as: "text" }), "text/html");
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
