// Asking the server for something.

import { showNotice } from "../dom.js";
import { onSite } from "../edition.js";
import { t } from "../words.js";
import { toast } from "./toast.js";

const PATIENCE_MS = 10_000;

export const UNREACHABLE = t("The server cannot be reached just now. Try again in a moment.");

/** `status` is 0 if no answer came. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {{ detail?: string, [more: string]: any }} [answer] All that the server said.
   */
  constructor(status, answer = {}) {
    super(answer.detail ?? UNREACHABLE);
    this.status = status;
    this.answer = answer;
  }
}

/** @param {unknown} error */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/**
 * A body makes it a POST: of a form or a file as it is, and of anything else as JSON.
 * @param {string} address
 * @param {{ body?: object, method?: string, patience?: number, as?: "json" | "text" | "address" }}
 *   [options] As "address", the result is where the server sent us on to.
 * @returns {Promise<any>}
 */
export async function ask(address, { body, method, patience = PATIENCE_MS, as = "json" } = {}) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patience);
  const sent =
    body instanceof FormData || body instanceof Blob || !body
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const request = { method: method ?? (body ? "POST" : "GET"), signal: late.signal, ...sent };
    const response = await fetch(onSite(address), request);
    if (!response.ok) throw new Failure(response.status, await response.json());
    if (as === "address") return response.url;
    return response.status === 204 ? null : await response[as]();
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(0);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Do something that needs the server, and say so if it fails.
 * @param {() => unknown} action
 * @param {HTMLElement} [notice] Where to say it. Otherwise it is a toast.
 */
export async function orComplain(action, notice) {
  if (notice) notice.hidden = true;
  try {
    await action();
  } catch (error) {
    if (notice) showNotice(notice, asFailure(error).message);
    else toast(asFailure(error).message, { error: true });
  }
}
