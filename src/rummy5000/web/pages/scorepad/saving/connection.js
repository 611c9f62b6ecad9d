// Keeps the page's scorepad up to date, and holds each change until the server has saved it.

import { find } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { asFailure, ask, Failure } from "../../../shared/widgets/ask.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { openSocket } from "../../../transport/socket.js";
import { settleClash } from "./clash.js";
import { HERE, outbox } from "./remembered.js";
import { lastRound, withUnsent } from "./unsent.js";

/** @import { Change, Entry, Intent, Wild } from "../types.js" */
/** @import { Clash, Patch, State, Trial } from "../view.js" */

const RETRY_MS = 2000;
/** More than two of the server's heartbeats. */
const SILENCE_MS = 35_000;
const TRIAL_MS = 4000;

class Connection {
  /** @type {"live" | "lost" | "gone"} */
  status = "live";
  /** @type {State} */
  #saved = JSON.parse(find("#pad").dataset.pad ?? "");
  #changed = () => {};
  /** @type {ReturnType<typeof openSocket> | undefined} */
  #socket;
  #syncing = false;
  #stale = false;
  #retry = 0;

  /** @param {() => void} changed */
  start(changed) {
    this.#changed = changed;
    this.#socket = openSocket(`${HERE}/ws`, {
      silenceMs: SILENCE_MS,
      onMessage: ({ version }) => {
        if (version > this.#saved.version || this.status === "lost") this.#refresh();
      },
      onLost: () => this.#refresh(),
    });
    addEventListener("offline", () => this.#refresh());
    this.#sync();
  }

  /** The scorepad as it will be once everything is saved. */
  get pad() {
    return withUnsent(this.#saved, outbox.get());
  }

  /**
   * Make a change, now or when the connection is back.
   * @param {Intent} intent
   */
  send(intent) {
    outbox.set([...outbox.get(), withId(intent)]);
    this.#changed();
    this.#sync();
  }

  /** Change the next round's deal. @param {{ dealer?: number, wild?: Wild }} change */
  deal(change) {
    const { dealer, wild } = this.pad;
    this.send({ type: "deal", after: lastRound(this.pad), dealer, wild, ...change });
  }

  /**
   * Make a change that the server may well refuse. Resolves to the reason, if it does.
   * @param {Intent} intent
   */
  async request(intent) {
    const failure = await this.#update("changes", withId(intent)).then(() => null, asFailure);
    this.#changed();
    return failure?.message;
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

  /** Throws a `Failure` unless the server answers, and has all that this page shows. */
  async requireSaved() {
    await this.#update("state");
    if (outbox.get().length) {
      throw new Failure(0, { detail: t("Some scores are not saved yet. Try again in a moment.") });
    }
  }

  /** Delete the scorepad, or throw a `Failure`. */
  async discard() {
    await ask(HERE, { method: "DELETE" });
    outbox.set(undefined);
    location.replace(onSite("/scorepad"));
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
      while (outbox.get().length || this.#stale) {
        const [change] = outbox.get();
        this.#stale &&= Boolean(change);
        await (change ? this.#deliver(change) : this.#update("state"));
        this.status = "live";
        this.#changed();
      }
    } catch (error) {
      this.status = asFailure(error).status === 404 ? "gone" : "lost";
      if (this.status === "gone") this.#socket?.close();
      else this.#retry = setTimeout(() => this.#refresh(), RETRY_MS);
      this.#changed();
    } finally {
      this.#syncing = false;
    }
  }

  /** @param {Change} change */
  async #deliver(change) {
    try {
      await this.#update("changes", change);
    } catch (error) {
      const failure = asFailure(error);
      if (failure.status === 409 && change.type === "add") {
        await this.#update("state");
        this.#changed();
        const clash = /** @type {Clash} */ (failure.answer);
        return settleClash(change, clash, this.#saved.names);
      }
      if (failure.status !== 400) throw failure;
      toast(failure.message, { error: true });
    }
    const rest = outbox.get().filter(({ id }) => id !== change.id);
    outbox.set(rest.length ? rest : undefined);
  }

  /**
   * The server sends only the rounds that differ from this page's version.
   * @param {"state" | "changes"} route
   * @param {Change} [body]
   */
  async #update(route, body) {
    const base = this.#saved;
    /** @type {State | Patch} */
    const answer = await ask(`${HERE}/${route}?since=${base.version}`, { body });
    if (answer.version < this.#saved.version) return;
    this.#saved = "rounds" in answer ? answer : patched(base, answer);
  }
}

/** To the one scorepad that this page shows. */
export const connection = new Connection();

/** @type {(base: State, patch: Patch) => State} */
function patched(base, { changed, removed, ...facts }) {
  const outdated = new Set([...removed, ...changed.map(({ round }) => round.id)]);
  const rounds = base.rounds.filter(({ id }) => !outdated.has(id));
  for (const { place, round } of changed) rounds.splice(place, 0, round);
  return { ...facts, rounds };
}

/**
 * The id lets a change be sent any number of times, and saved once.
 * @param {Intent} intent
 * @returns {Change}
 */
function withId(intent) {
  const random = crypto.getRandomValues(new Uint32Array(3));
  return { ...intent, id: Array.from(random, (part) => part.toString(36)).join("-") };
}
