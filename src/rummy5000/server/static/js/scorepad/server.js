// Asking the server for something.

import { toast } from "../lib/toast.js";

const PATIENCE_MS = 10_000;

/** `status` is 0 if no answer came. */
export class Failure extends Error {
  /**
   * @param {number} status
   * @param {{ detail?: string, worksheets?: string[] }} [answer]
   */
  constructor(status, answer = {}) {
    super(answer.detail ?? "The server cannot be reached just now. Try again in a moment.");
    this.status = status;
    this.worksheets = answer.worksheets ?? [];
  }
}

/** @param {unknown} error */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  throw error;
}

/**
 * A body makes it a POST: of a form as it is, and of anything else as JSON.
 * @param {string} address
 * @param {{ body?: object, method?: string, patience?: number }} [options]
 * @returns {Promise<any>}
 */
export async function ask(address, { body, method, patience = PATIENCE_MS } = {}) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patience);
  const sent =
    body instanceof FormData || !body
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    const request = { method: method ?? (body ? "POST" : "GET"), signal: late.signal, ...sent };
    const response = await fetch(address, request);
    if (!response.ok) throw new Failure(response.status, await response.json());
    return response.status === 204 ? null : await response.json();
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(0);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Do something that needs the server, and say so if it fails.
 * @param {() => Promise<unknown>} action
 */
export function orComplain(action) {
  return action().catch((error) => toast(asFailure(error).message, { error: true }));
}
