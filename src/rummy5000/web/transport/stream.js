import { POCKET, shell } from "../shared/edition.js";
import { UNREACHABLE } from "../shared/widgets/ask.js";

/**
 * Follow what the coach finds, until it ends or the line drops.
 * @template Found
 * @param {string} address
 * @param {(found: Found) => void} onFound
 * @param {(trouble: string | null) => void} [onEnd]
 * @returns {() => void} Stops it.
 */
export function follow(address, onFound, onEnd) {
  const source = (POCKET ? fromWorker : fromServer)(address, (name, data) => {
    if (name === "found") return onFound(JSON.parse(data));
    source.close();
    onEnd?.(name === "end" ? JSON.parse(data) : UNREACHABLE);
  });
  return () => source.close();
}

/** @typedef {(address: string, hear: (name: string, data: string) => void) => { close(): void }} Open */

/** @type {Open} */
function fromServer(address, hear) {
  const source = new EventSource(address);
  for (const name of ["found", "end", "error"]) {
    source.addEventListener(name, ({ data }) => hear(name, data));
  }
  return source;
}

/** @type {Open} The worker sends an event's name, a space and its data; or a close code. */
const fromWorker = (address, hear) =>
  shell.connect(address, (said) => {
    const [name, data] = String(said).split(/ (.*)/s);
    hear(name, data);
  });
