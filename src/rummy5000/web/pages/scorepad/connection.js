// Keeps the page's scorepad up to date, and holds each change until the server has saved it.

import { asFailure, ask, Failure } from "../../shared/widgets/ask.js";
import { toast } from "../../shared/widgets/toast.js";
import { HERE, kept } from "./kept.js";
import { withUnsent } from "./unsent.js";

/** @import { Change, Entry, Pad, Trial, Wish } from "./types.js" */

const RETRY_MS = 2000;
/** More than two of the server's heartbeats. */
const SILENCE_MS = 35_000;
const TRIAL_MS = 4000;

export class Connection {
  /** @type {"live" | "lost" | "gone"} */
  status = "live";
  #saved;
  #changed;
  #outbox = /** @type {ReturnType<typeof kept<Change[]>>} */ (kept("unsent"));
  #syncing = false;
  #stale = false;
  #retry = 0;

  /**
   * @param {Pad} pad
   * @param {() => void} changed
   */
  constructor(pad, changed) {
    this.#saved = pad;
    this.#changed = changed;
  }

  start() {
    this.#listen();
    this.#sync();
    addEventListener("online", () => this.#refresh());
    addEventListener("offline", () => this.#refresh());
    // A phone that has slept has a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  /** The scorepad as it will be once everything is saved. */
  get pad() {
    return withUnsent(this.#saved, this.unsent);
  }

  get unsent() {
    return this.#outbox.get() ?? [];
  }

  /**
   * Make a change, now or when the connection is back.
   * @param {Wish} wish
   */
  send(wish) {
    this.#outbox.set([...this.unsent, withId(wish)]);
    this.#changed();
    this.#sync();
  }

  /**
   * Make a change that the server may well refuse, or throw a `Failure`.
   * @param {Wish} wish
   */
  async request(wish) {
    this.#take(await ask(`${HERE}/changes`, { body: withId(wish) }));
    this.#changed();
  }

  /**
   * What the engine makes of a round, or null if it cannot be asked.
   * @param {Entry} entry
   * @returns {Promise<Trial | null>}
   */
  async trial(entry) {
    if (this.status !== "live") return null;
    return ask(`${HERE}/trial`, { body: entry, patience: TRIAL_MS }).catch(() => null);
  }

  /** Throws a `Failure` while the server's totals are behind this page's. */
  requireAllSent() {
    if (this.unsent.length) {
      throw new Failure(0, { detail: "Some scores are not saved yet. Try again in a moment." });
    }
  }

  /** Delete the scorepad, or throw a `Failure`. */
  async discard() {
    await ask(HERE, { method: "DELETE" });
    this.#outbox.set(undefined);
    location.replace("/scorepad");
  }

  #refresh() {
    this.#stale = true;
    this.#sync();
  }

  async #sync() {
    if (this.#syncing) return;
    this.#syncing = true;
    clearTimeout(this.#retry);
    try {
      while (this.unsent.length || this.#stale) {
        const [change] = this.unsent;
        await (change ? this.#deliver(change) : this.#fetch());
        this.status = "live";
        this.#changed();
      }
    } catch (error) {
      this.status = asFailure(error).status === 404 ? "gone" : "lost";
      if (this.status === "lost") this.#retry = setTimeout(() => this.#refresh(), RETRY_MS);
      this.#changed();
    } finally {
      this.#syncing = false;
    }
  }

  async #fetch() {
    this.#stale = false;
    this.#take(await ask(`${HERE}/state`));
  }

  /** @param {Change} change */
  async #deliver(change) {
    try {
      this.#take(await ask(`${HERE}/changes`, { body: change }));
    } catch (error) {
      const failure = asFailure(error);
      if (failure.status !== 400) throw failure;
      toast(failure.message, { error: true });
    }
    const rest = this.unsent.filter(({ id }) => id !== change.id);
    this.#outbox.set(rest.length ? rest : undefined);
  }

  /** @param {Pad} pad */
  #take(pad) {
    if (pad.version >= this.#saved.version) this.#saved = pad;
  }

  #listen() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${HERE}/ws`);
    const again = () => {
      clearTimeout(silence);
      socket.onclose = socket.onmessage = null;
      socket.close();
      this.#refresh();
      setTimeout(() => this.status === "gone" || this.#listen(), RETRY_MS);
    };
    let silence = setTimeout(again, SILENCE_MS);
    socket.onclose = again;
    socket.onmessage = ({ data }) => {
      clearTimeout(silence);
      silence = setTimeout(again, SILENCE_MS);
      if (JSON.parse(data).version > this.#saved.version) this.#refresh();
    };
  }
}

/**
 * The id lets a change be sent any number of times, and saved once.
 * @param {Wish} wish
 * @returns {Change}
 */
function withId(wish) {
  const random = crypto.getRandomValues(new Uint32Array(3));
  return { ...wish, id: Array.from(random, (part) => part.toString(36)).join("-") };
}
