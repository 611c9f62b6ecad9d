// Runs first on every page of the pocket edition, and joins it to the shell whose frame it is in.

import { download, onSite } from "../shared/edition.js";
import { showReadyOffline } from "./ready-offline.js";

/** @import { Shell } from "./shell/shell.js" */

const PONG = JSON.stringify({ type: "pong" });
const HEARTBEAT_MS = 2000;

/** @type {Shell} */
const shell = Reflect.get(parent, "rummy5000Shell");

/** As much of a WebSocket as transport/socket.js uses. */
class LocalSocket {
  static CONNECTING = 0;
  static OPEN = 1;
  readyState = LocalSocket.CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: { data: string }) => void) | null} */
  onmessage = null;
  /** @type {((event: { code: number }) => void) | null} */
  onclose = null;

  /** @param {string} address */
  constructor(address) {
    const { pathname, search } = new URL(address);
    const line = shell.connect(pathname + search, (said) => {
      if (typeof said === "number") this.onclose?.({ code: said });
      else this.onmessage?.({ data: said });
    });
    this.send = line.send;
    // This line cannot drop, however long Python takes to start or to think.
    const heartbeat = setInterval(() => this.onmessage?.({ data: PONG }), HEARTBEAT_MS);
    this.close = () => {
      clearInterval(heartbeat);
      line.close();
    };
    queueMicrotask(() => {
      this.readyState = LocalSocket.OPEN;
      this.onopen?.();
    });
  }
}

/** As much of an EventSource as pages/study/stream.js uses. */
class LocalEvents extends EventTarget {
  /** @param {string} address */
  constructor(address) {
    super();
    this.close = shell.connect(address, (said) => {
      const [name, data] = typeof said === "number" ? ["error"] : said.split(/ (.*)/s);
      this.dispatchEvent(new MessageEvent(name, { data }));
    }).close;
  }
}

function placeAddresses() {
  for (const name of ["href", "action"]) {
    for (const element of document.querySelectorAll(`[${name}^="/"]`)) {
      element.setAttribute(name, onSite(element.getAttribute(name) ?? ""));
    }
  }
}

/** @param {Event} event A click or a submit, which the page's own scripts have had first. */
function leave(event) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  const way = event.type === "submit" ? event.target : event.target.closest("a[href]");
  if (way instanceof HTMLAnchorElement && way.hasAttribute("download")) {
    event.preventDefault();
    download(way.href);
  } else if (way) {
    const go = () => (way instanceof HTMLFormElement ? way.submit() : location.assign(String(way)));
    if (shell.putOff(go)) event.preventDefault();
  }
}

Object.assign(globalThis, { WebSocket: LocalSocket, EventSource: LocalEvents });
new MutationObserver(placeAddresses).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["href", "action"],
});
addEventListener("DOMContentLoaded", () => {
  addEventListener("click", leave);
  addEventListener("submit", leave);
});

const replaceState = history.replaceState.bind(history);
history.replaceState = (...entry) => {
  replaceState(...entry);
  shell.showAddress();
};
shell.arrive(showReadyOffline);
