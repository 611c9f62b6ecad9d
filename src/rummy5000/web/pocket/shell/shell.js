// The one page that stays open. It keeps Python running while the game's pages come and go in its
// frame, and shows the frame's address after the "#" of its own, where any host can serve it.

import { Game } from "./game.js";
import { complete, install, isInstalled, offerUpdate } from "./installing.js";
import { isTable, keepPage, lastPage, lastState, stateKeeper } from "./last-seen.js";
import { language, notify, showLanguage } from "./notices.js";
import { PAGES } from "./places.js";
import { isPersisted, noteHeeded, remindIfAtRisk } from "./safekeeping.js";
import { startThinker } from "./thinking.js";

/** @import { Answer } from "./game.js" */
/** @typedef {typeof shell} Shell */

/** The deal is shown first. */
const THINKER_DELAY_MS = 1000;

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const view = /** @type {Window} */ (frame.contentWindow);

/** @type {Game | undefined} */
let game;
/** Where the player asked to go before the site was on the device. @type {(() => void) | undefined} */
let putOff;
/** The first page as it was last seen, for as long as that is what the player has. */
let standIn = "";
/** @type {Set<() => void>} */
const lines = new Set();

/** The first page with no games on it, which is a file on the host. */
const blankFirstPage = () => `${PAGES}/first-${language()}.html`;
const wanted = (hash = location.hash) => (hash.startsWith("#/") ? hash.slice(1) : "/");
const shown = () => view.location.href.slice(PAGES.length).replace(/^\/first-.*/, "/");

/** What the pages call. */
const shell = {
  arrive() {
    for (const close of lines) close();
    showLanguage();
    notify("unsaved", false);
    const { href } = view.location;
    if (href.startsWith(`${PAGES}/first-`) && href !== blankFirstPage()) {
      view.location.replace(blankFirstPage());
    }
    shell.showAddress();
    document.title = view.document.title;
    view.focus();
    offerUpdate(shown() === "/");
    remindIfAtRisk(() => shown() === "/");
    game?.ready.then(checkWhole);
  },

  showAddress() {
    if (game) history.replaceState(null, "", shown() === "/" ? location.pathname : `#${shown()}`);
  },

  /** Whether `go` must wait for the download. It is then called afterwards. @param {() => void} go */
  putOff(go) {
    if (!game) putOff = go;
    return !game;
  },

  /**
   * @param {string} address
   * @param {(said: string | number) => void} hear A number is a close code.
   */
  connect(address, hear) {
    const [path, query] = address.split("?");
    const running = /** @type {Game} */ (game);
    const port = running.open({ method: "LINE", path, query });
    const keepState = isTable(path.replace(/\/ws$/, "")) ? stateKeeper(path) : undefined;
    port.onmessage = ({ data }) => {
      hear(data);
      if (typeof data === "string") keepState?.(data);
    };
    const warmUpSoon = () => setTimeout(warmUp, THINKER_DELAY_MS);
    if (keepState) port.addEventListener("message", warmUpSoon, { once: true });
    const last = !running.isReady && lastState(path);
    if (last) queueMicrotask(() => queueMicrotask(() => hear(last)));
    const close = () => {
      lines.delete(close);
      port.onmessage = null;
      port.postMessage(null);
    };
    lines.add(close);
    return { send: (/** @type {string} */ text) => port.postMessage(text), close };
  },

  isPersisted,
  noteBackedUp: noteHeeded,
};

/** Shows those parts of the page whose `data-whole` says whether all the site is on the device. */
async function checkWhole() {
  const isWhole = await complete();
  for (const part of view.document.querySelectorAll("[data-whole]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-whole") !== String(isWhole));
  }
  if (!isWhole) return;
  notify("no-expert", false);
  // It is the thinking worker that makes the snapshot for the next start.
  if (game && !game.resumed) startThinker();
}

function warmUp() {
  keepFirstPage();
  if (game) startThinker();
}

/**
 * @param {Game} running
 * @param {{ method: string, path: string, wants_page?: boolean }} request
 * @returns {Promise<Answer>}
 */
async function answer(running, request) {
  const { method, path, wants_page } = request;
  if (wants_page) standIn = "";
  if (wants_page && method === "GET" && !running.isReady) {
    const html = lastPage(path) ?? (path === "/" && (await (await fetch(blankFirstPage())).text()));
    if (html) {
      if (path === "/") standIn = html;
      const headers = { "Content-Type": "text/html; charset=utf-8" };
      return { status: 200, headers, body: new TextEncoder().encode(html) };
    }
  }
  const answered = await running.ask(request);
  if (wants_page && answered.status === 200)
    keepPage(path, new TextDecoder().decode(answered.body));
  return answered;
}

/** So that the next start lists the games as they now stand. */
async function keepFirstPage() {
  if (!game?.isReady) return "";
  const html = new TextDecoder().decode((await game.ask({ method: "GET", path: "/" })).body);
  keepPage("/", html);
  return html;
}

/** What a first page says of the player, without how long ago each game was played. */
function newsOn(/** @type {string} */ html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return Array.from(
    page.querySelectorAll(".resume, #today, #standing"),
    (part) => part.getAttribute("data-standing") ?? part.textContent?.replace(/ · [^·\n]*\n/, ""),
  ).join();
}

function giveWay() {
  game?.stop();
  game = undefined;
  frame.hidden = true;
  view.location.replace("about:blank");
  notify("loading", false);
  notify("superseded");
}

async function start() {
  const firstVisit = !isInstalled();
  notify("loading");
  if (firstVisit) view.location.replace(blankFirstPage());
  navigator.serviceWorker.onmessage = async ({ data, ports }) => {
    if (data === "superseded") giveWay();
    else if (game) ports[0].postMessage(await answer(game, data));
  };
  try {
    await install();
  } catch (error) {
    notify("loading", false);
    const isForbidden = /** @type {Error} */ (error).name === "SecurityError";
    return notify(isForbidden ? "no-store" : "no-download");
  }
  if (frame.hidden) return;
  const running = new Game();
  game = running;
  if (putOff) putOff();
  else if (!firstVisit || wanted() !== "/") view.location.replace(PAGES + wanted());

  await running.ready;
  notify("loading", false);
  addEventListener("online", checkWhole);
  checkWhole();
  const fresh = await keepFirstPage();
  const stale = standIn || (firstVisit && !putOff && view.location.href === blankFirstPage());
  if (stale && newsOn(fresh) !== newsOn(standIn)) view.location.replace(`${PAGES}/`);
}

Object.assign(globalThis, { rummy5000Shell: shell });
showLanguage();
addEventListener("hashchange", ({ newURL }) => {
  // A page that has just arrived may have put its own address back since.
  const path = wanted(new URL(newURL).hash);
  if (game && path !== shown()) view.location.replace(PAGES + path);
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) keepFirstPage();
  else if (game?.isReady) checkWhole();
});
// Another tab may have run the game while this one lay in the browser's history.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
if (!navigator.serviceWorker) notify("insecure");
else if (parent !== window || !("DecompressionStream" in window)) notify("no-start");
else start();
