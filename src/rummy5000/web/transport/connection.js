// The socket to a table. It comes back by itself, and sends each command until it is answered:
// the server applies an id once, so a move made as the line drops is neither lost nor doubled.

/** @import { Message } from "./types.js" */
/** @typedef {"open" | "lost" | "missing" | "removed"} Status */

const SILENCE_MS = 25_000;
/** How long a socket has to show that it is alive, once there is reason to doubt it. */
const DOUBT_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const SAVE_AGAIN_MS = 1500;

/** @type {Record<number, Status>} */
const FINAL_CLOSES = { 4404: "missing", 4403: "removed" };

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, settle: (answer: Message) => void }>} */
  #unanswered = new Map();
  /** Ids must differ from those of other tabs, and of this one before a reload. */
  #prefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #sent = 0;
  #failures = 0;
  #ended = false;
  #timer = 0;
  #reconnectAt = 0;
  #address;
  #onMessage;
  #onStatus;

  /**
   * @param {string} path
   * @param {(message: Message) => void} onMessage
   * @param {(status: Status) => void} onStatus
   */
  constructor(path, onMessage, onStatus) {
    this.#address = `${location.origin.replace("http", "ws")}${path}`;
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    for (const waking of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(waking, () => this.#wake(), { capture: true });
    }
    this.#connect();
  }

  /**
   * @param {Message} command
   * @returns {Promise<Message>} Its `ok`, `refused` or `answer`.
   */
  send(command) {
    const id = `${this.#prefix}-${this.#sent++}`;
    const text = JSON.stringify({ ...command, id });
    return new Promise((settle) => {
      this.#unanswered.set(id, { text, settle });
      this.#write(text);
      // An answer may be slow in coming, so it is the ping that tests the line.
      setTimeout(() => this.#unanswered.has(id) && this.#doubt(), DOUBT_MS / 2);
    });
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(this.#address);
    this.#socket = socket;
    this.#reconnectIn(2 * DOUBT_MS);
    socket.onopen = () => {
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      this.#drop();
      this.#ended = code in FINAL_CLOSES;
      this.#onStatus(FINAL_CLOSES[code] ?? "lost");
      if (this.#ended) return;
      const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
      // The jitter keeps a restarted server from meeting everyone at once.
      this.#reconnectIn(pause * (0.5 + Math.random() / 2));
    };
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#reconnectIn(SILENCE_MS);
    if (message.type === "ping") return this.#write('{"type":"pong"}');
    if (message.type === "state" && message.full) {
      this.#failures = 0;
      this.#onStatus("open");
    }
    const waiting = this.#unanswered.get(message.id);
    if (!waiting) return this.#onMessage(message);
    if (message.code === "not_saved") {
      this.#onMessage(message);
      setTimeout(() => this.#write(waiting.text), SAVE_AGAIN_MS);
    } else {
      this.#unanswered.delete(message.id);
      waiting.settle(message);
    }
  }

  /** A phone that wakes may hold a dead socket that looks open. */
  #wake() {
    if (this.#ended || document.hidden) return;
    if (this.#socket) this.#doubt();
    else this.#connect();
  }

  #doubt() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#write('{"type":"ping"}');
    if (this.#reconnectAt > performance.now() + DOUBT_MS) this.#reconnectIn(DOUBT_MS);
  }

  /** @param {number} ms */
  #reconnectIn(ms) {
    clearTimeout(this.#timer);
    this.#reconnectAt = performance.now() + ms;
    this.#timer = setTimeout(() => {
      this.#onStatus("lost");
      this.#connect();
    }, ms);
  }

  /** @param {string} text */
  #write(text) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }
}
