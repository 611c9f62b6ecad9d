// The worker that runs the game, from the shell's side.

import { language, notify } from "./notices.js";
import { PAGES } from "./places.js";
import { VERSION } from "./remembered.js";
import { noteSaved } from "./safekeeping.js";
import { stopThinker, think } from "./thinking.js";

/** @typedef {{ status: number, headers: Record<string, string>, body: BufferSource }} Answer */

/** Pyodide says nothing when its WebAssembly will not compile. */
const PATIENCE_MS = 90_000;

export class Game {
  isReady = false;
  /** Whether Python came from a snapshot. */
  resumed = false;
  #worker = new Worker(new URL("../workers/game.js", import.meta.url), {
    type: "module",
    name: VERSION,
  });

  constructor() {
    const late = setTimeout(() => notify("no-start"), PATIENCE_MS);
    this.#worker.onerror = () => this.isReady || notify("no-start");
    /** @type {Promise<void>} */
    this.ready = new Promise((settle) => {
      this.#worker.onmessage = ({ data, ports }) => {
        if (data.job) return think(data.job, ports[0]);
        if ("storeFault" in data) return showStoreFault(data.storeFault);
        clearTimeout(late);
        if (data.failed) return notify(data.failed);
        notify("no-start", false);
        this.isReady = true;
        this.resumed = data.resumed;
        settle();
      };
    });
  }

  /**
   * @param {{ method: string, path: string, query?: string, body?: ArrayBuffer }} request
   * @returns {Promise<Answer>}
   */
  ask(request) {
    return new Promise((settle) => {
      this.open(request).onmessage = ({ data }) => settle(data);
    });
  }

  /**
   * The port that the answer comes to, or a line's messages.
   * @param {{ method: string, path: string, query?: string, body?: ArrayBuffer }} request
   */
  open({ body, query = "", ...rest }) {
    const { port1, port2 } = new MessageChannel();
    const request = { query, root: PAGES, language: language(), ...rest };
    this.#worker.postMessage({ request, body }, [port2]);
    return port1;
  }

  stop() {
    this.#worker.terminate();
    stopThinker();
  }
}

/** @param {string | null} fault The name of IndexedDB's error, or null for a write that worked. */
function showStoreFault(fault) {
  const full = fault === "QuotaExceededError";
  notify("unsaved", full);
  notify("lost-store", fault !== null && !full);
  if (fault === null) noteSaved();
}
