// What the editor and the picker ask the server. It alone judges a set of rules.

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

export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {string | null} [key] The house rule to blame.
   */
  constructor(reason, key = null) {
    super(reason);
    this.key = key;
  }
}

/** @param {unknown} error */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function reach(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Refusal("The server cannot be reached just now. Nothing is lost: try again.");
  });
  if (response.ok) return response;
  const { detail, key } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? "The server did not answer. Try again.", key);
}

/**
 * @param {string} address
 * @param {Draft} draft
 */
async function post(address, draft) {
  const headers = { "Content-Type": "application/json" };
  return (await reach(address, { method: "POST", headers, body: JSON.stringify(draft) })).json();
}

/** @type {(draft: Draft) => Promise<Summary>} */
export const checkRules = (draft) => post("/api/rules/check", draft);

/** @type {(draft: Draft) => Promise<RuleSet>} */
export const saveSet = (draft) => post("/api/rules/sets", draft);

/** @type {() => Promise<{ presets: RuleSet[], saved: RuleSet[] }>} */
export const listSets = async () => (await reach("/api/rules/sets")).json();

/** @param {RuleSet} set */
export const deleteSet = (set) => reach(`/api/rules/sets/${set.id}`, { method: "DELETE" });

/** @type {(file: File) => Promise<RuleSet>} */
export const readFile = async (file) =>
  (await reach("/api/rules/import", { method: "POST", body: file })).json();

/** The editor's form, for use on another page. */
export async function fetchEditor() {
  const page = await (await reach("/rules/edit")).text();
  return new DOMParser().parseFromString(page, "text/html");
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
