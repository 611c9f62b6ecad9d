// The worker that answers the pages. pocket/browser.py is its other half.

import { addArchive, resumePython, startPython, taken } from "./python.js";
import { openStore, read, write } from "./store.js";

const resumed = resumePython();
export const python = resumed.then((found) => found ?? startPython());

const host = {
  /**
   * @param {"read" | "write"} action
   * @param {string} json
   */
  async store(action, json) {
    const answer = await { read, write }[action](JSON.parse(json)).then(
      (result) => ({ result }),
      (error) => ({ error: error?.name ?? "" }),
    );
    const fault = "error" in answer ? answer.error : null;
    if (action === "write" || fault !== null) postMessage({ storeFault: fault });
    return JSON.stringify(answer);
  },

  /** @param {string} name */
  install: async (name) => addArchive(await python, name),

  /** @param {any} job Python's bytes. */
  think(job) {
    const { port1, port2 } = new MessageChannel();
    postMessage({ job: job.toJs() }, { transfer: [port2] });
    const answer = new Promise((settle) => {
      port1.onmessage = ({ data }) => settle(data);
    });
    return { answer, abandon: () => port1.postMessage(null) };
  },
};

async function start() {
  const refusal = await openStore().then(
    () => null,
    (error) => (error?.name === "VersionError" ? "newer" : "no-store"),
  );
  try {
    if (refusal) return postMessage({ failed: refusal });
    const started = await (await python).pyimport("rummy5000.pocket.browser").start(host);
    postMessage({ resumed: Boolean(await resumed) });
    return started;
  } catch (error) {
    console.error(error);
    postMessage({ failed: "no-start" });
  }
}

export const bridge = start();

self.onmessage = async ({ data: { request, body }, ports: [port] }) => {
  const site = await bridge;
  if (!site) return;
  if (request.method === "LINE") {
    const hear = site.connect(JSON.stringify(request), (/** @type {unknown} */ said) =>
      port.postMessage(said),
    );
    port.onmessage = ({ data }) => {
      if (data !== null) return hear(data);
      hear();
      hear.destroy();
      port.close();
    };
    return;
  }
  const answer = await site.answer(JSON.stringify(request), new Uint8Array(body ?? 0));
  const [status, headers, content] = answer;
  answer.destroy();
  port.postMessage({ status, headers: JSON.parse(headers), body: taken(content) });
};
