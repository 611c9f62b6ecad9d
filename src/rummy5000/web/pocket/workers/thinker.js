// The worker for slow jobs. It answers each in turn, with bytes or with the text of a fault.
// First it says whether it has started, which it cannot before NumPy has been downloaded.

import { resumePython, taken, warmPython } from "./python.js";

const started = resumePython()
  .then((found) => found ?? warmPython())
  .then((python) => python.pyimport("rummy5000.pocket.browser"))
  .catch(console.warn);
started.then((thinking) => postMessage(Boolean(thinking)));

self.onmessage = async ({ data }) => {
  const thinking = await started;
  try {
    if (thinking) postMessage(taken(thinking.think(data)));
  } catch (error) {
    postMessage(String(error));
  }
};
