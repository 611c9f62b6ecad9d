// The worker that the expert, the hints and the reviews run in, so that pages never wait for them.

import { notify } from "./notices.js";
import { VERSION } from "./remembered.js";

/** A job that nobody awaits has this long to finish. Stopping it means starting Python again. */
const GRACE_MS = 1500;

/** @type {Worker | undefined} */
let thinker;
/** Oldest first, as they are answered. @type {{ job: Uint8Array, port: MessagePort }[]} */
let jobs = [];
let toldOfStandIn = false;

export function startThinker() {
  if (thinker) return thinker;
  const script = new URL("../workers/thinker.js", import.meta.url);
  thinker = new Worker(script, { type: "module", name: VERSION });
  thinker.onerror = doWithout;
  thinker.onmessage = ({ data }) => {
    if (data === true) notify("no-expert", false);
    else if (data === false) doWithout();
    else jobs.shift()?.port.postMessage(data);
  };
  return thinker;
}

/** The next job tries to start it again. */
function doWithout() {
  if (jobs.length && !toldOfStandIn) {
    toldOfStandIn = true;
    notify("no-expert", true, () => notify("no-expert", false));
  }
  for (const { port } of jobs) port.postMessage(false);
  stopThinker();
}

export function stopThinker() {
  thinker?.terminate();
  thinker = undefined;
  jobs = [];
}

/**
 * @param {Uint8Array} job
 * @param {MessagePort} port Gets the answer. A message from it abandons the job.
 */
export function think(job, port) {
  const entry = { job, port };
  jobs.push(entry);
  startThinker().postMessage(job);
  port.onmessage = () => {
    setTimeout(() => {
      if (!jobs.includes(entry)) return;
      const others = jobs.filter((other) => other !== entry);
      stopThinker();
      for (const other of others) think(other.job, other.port);
    }, GRACE_MS);
  };
}
