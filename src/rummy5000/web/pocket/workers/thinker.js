// The worker for slow jobs. It answers each in turn, with bytes or with the text of a fault.
// If it cannot start, as before NumPy has been downloaded, it says `false`.

import { startPython, taken } from "./python.js";

const started = startPython("libraries", "game", "numpy")
  .then((python) => python.pyimport("rummy5000.pocket.thinking"))
  .catch(() => postMessage(false));

self.onmessage = async ({ data }) => {
  const thinking = await started;
  try {
    if (thinking) postMessage(taken(thinking.run(data)));
  } catch (error) {
    postMessage(String(error));
  }
};
