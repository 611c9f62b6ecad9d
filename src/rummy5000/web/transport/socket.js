// A socket for JSON that comes back by itself: after a close, a long silence, or a phone's sleep.

import { POCKET, shell } from "../shared/edition.js";
import { LANGUAGE } from "../shared/words.js";

/** More than two of the server's heartbeats. */
const SILENCE_MS = 25_000;
/** How long a socket has to show that it is alive, once there is reason to doubt it. */
export const DOUBT_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const WORKER_RETRY_MS = 1000;

/**
 * @typedef {object} Options
 * @property {(message: any) => void} onMessage
 * @property {(code?: number) => void} onLost With the close code, if there was one.
 * @property {() => void} [onOpen]
 * @property {object} [ping] What the server answers at once. Without it, a doubted socket is replaced.
 * @property {number} [silenceMs] For a server with a slower heartbeat than a table's.
 */

/**
 * @typedef {Pick<ServerSocket, "send" | "doubt" | "close">} Socket
 * @type {(path: string, options: Options) => Socket}
 */
export const openSocket = (path, options) =>
  POCKET ? workerSocket(path, options) : new ServerSocket(path, options);

/**
 * To the pocket edition's worker. Nothing can cut it, so only a close calls for a new one.
 * @type {typeof openSocket}
 */
function workerSocket(path, { onOpen, onMessage, onLost }) {
  let retry = 0;
  const open = () =>
    shell.connect(path, (said) => {
      if (typeof said === "string") return onMessage(JSON.parse(said));
      line.close();
      retry = setTimeout(reopen, WORKER_RETRY_MS);
      onLost(said);
    });
  const reopen = () => {
    line = open();
    onOpen?.();
  };
  const close = () => {
    clearTimeout(retry);
    line.close();
  };
  let line = open();
  // The shell holds the line, and would go on calling a page whose frame has gone.
  addEventListener("pagehide", ({ persisted }) => persisted || close());
  return { send: (message) => line.send(JSON.stringify(message)), doubt() {}, close };
}

class ServerSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #closed = false;
  #timer = 0;
  #reconnectAt = 0;
  #address;
  #options;

  /**
   * @param {string} path
   * @param {Options} options
   */
  constructor(path, options) {
    // The page's own language, whatever another tab has chosen since it loaded.
    this.#address = `${location.origin.replace("http", "ws")}${path}?lang=${LANGUAGE}`;
    this.#options = options;
    for (const waking of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(waking, () => document.hidden || this.doubt(), { capture: true });
    }
    this.#connect();
  }

  /** @param {object} message Dropped while the socket is down. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Test a socket that may only look open. */
  doubt() {
    const { ping } = this.#options;
    if (this.#closed || this.#socket?.readyState === WebSocket.CONNECTING) return;
    if (!this.#socket || !ping) return this.#connect();
    this.send(ping);
    if (this.#reconnectAt > performance.now() + DOUBT_MS) this.#reconnectIn(DOUBT_MS);
  }

  /** For good. */
  close() {
    this.#closed = true;
    this.#drop();
  }

  #connect() {
    const { onOpen, onMessage, onLost, silenceMs = SILENCE_MS } = this.#options;
    this.#drop();
    if (this.#closed) return;
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#reconnectIn(2 * DOUBT_MS);
    socket.onopen = () => onOpen?.();
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#reconnectIn(silenceMs);
      onMessage(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      this.#drop();
      const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      // The jitter keeps a restarted server from meeting everyone at once.
      this.#reconnectIn(pause * (0.5 + Math.random() / 2));
      onLost(code);
    };
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {number} ms */
  #reconnectIn(ms) {
    clearTimeout(this.#timer);
    this.#reconnectAt = performance.now() + ms;
    this.#timer = setTimeout(() => {
      if (this.#socket) this.#options.onLost();
      this.#connect();
    }, ms);
  }
}
