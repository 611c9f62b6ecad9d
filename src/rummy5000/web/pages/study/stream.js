import { UNREACHABLE } from "../../shared/widgets/ask.js";

/**
 * Follow what the coach finds, until it ends or the line drops.
 * @template Found
 * @param {string} address
 * @param {(found: Found) => void} onFound
 * @param {(trouble: string | null) => void} [onEnd]
 * @returns {() => void} Stops it.
 */
export function follow(address, onFound, onEnd) {
  const source = new EventSource(address);
  /** @param {string | null} trouble */
  const end = (trouble) => {
    source.close();
    onEnd?.(trouble);
  };
  source.addEventListener("found", ({ data }) => onFound(JSON.parse(data)));
  source.addEventListener("end", ({ data }) => end(JSON.parse(data)));
  source.addEventListener("error", () => end(UNREACHABLE));
  return () => source.close();
}
