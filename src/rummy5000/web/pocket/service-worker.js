// Keeps one whole release of the site, and answers every other address by asking the open shell.
// The build puts this at the site's root, after a line that sets `release`.

/**
 * @typedef {object} SiteFile
 * @property {string} hash SHA-256, as it is on the host.
 * @property {number} size
 * @property {string} type
 * @property {boolean} [packed] On the host it is gzipped, with ".pack" after its name.
 * @property {boolean} [later] The first deal does not wait for it.
 */

/** @type {any} */
const worker = globalThis;
/** @type {{ version: string, policy: string, files: Record<string, SiteFile> }} */
const { version, policy, files } = worker.release;

const SITE = new URL(".", location.href).href;
const PAGES = `${SITE}app`;
const CACHES = `rummy5000 ${SITE} `;
const CACHE = CACHES + version;
const AT_ONCE = 8;

const news = new BroadcastChannel(SITE);
/** @type {Map<string, Promise<void>>} */
const downloads = new Map();

worker.addEventListener("install", (/** @type {any} */ event) => {
  // An update is taken whole. The first visit leaves what it can for afterwards.
  const isUpdate = Boolean(worker.registration.active);
  event.waitUntil(keepAll(Object.keys(files).filter((path) => isUpdate || !files[path].later)));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(dropOlderReleases());
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  const answer = (/** @type {unknown} */ value) => event.ports[0].postMessage(value);
  if (event.data === "update") worker.skipWaiting();
  if (event.data === "own") event.waitUntil(makeOwner(event.source.id).then(answer));
  if (event.data === "complete") event.waitUntil(keepMissing().then(answer));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address === SITE ? "index.html" : address.slice(SITE.length);
  if (address.startsWith(SITE) && Object.hasOwn(files, path)) event.respondWith(kept(path));
  else if (address.startsWith(`${PAGES}/`) && !address.startsWith(`${PAGES}/static/`)) {
    event.respondWith(relay(event.request));
  }
});

/** Named by its content, so a release takes what has not changed from the one before. */
const keyOf = (/** @type {string} */ path) => `${SITE}${path}?${files[path].hash}`;

/** @param {string} path */
async function kept(path) {
  const find = () => caches.match(keyOf(path), { cacheName: CACHE });
  return (await find()) ?? keep(path).then(find, () => new Response(null, { status: 503 }));
}

/** Whether all is now here. Any site at the same host can empty the cache, so it is counted. */
async function keepMissing() {
  try {
    const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
    await keepAll(Object.keys(files).filter((path) => !held.has(keyOf(path))));
    return true;
  } catch {
    return false;
  }
}

/** @param {string[]} paths */
async function keepAll(paths) {
  const queue = paths.sort((a, b) => files[a].size - files[b].size);
  const total = queue.reduce((sum, path) => sum + files[path].size, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    const before = Math.floor((100 * done) / total);
    done += bytes;
    if (Math.floor((100 * done) / total) > before) news.postMessage({ progress: done / total });
  };
  const work = async () => {
    for (let path = queue.pop(); path; path = queue.pop()) await keep(path, count);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} [count]
 */
function keep(path, count = () => {}) {
  const keeping =
    downloads.get(path) ??
    (async () => {
      const cache = await caches.open(CACHE);
      if (await cache.match(keyOf(path))) return count(files[path].size);
      const unchanged = await caches.match(keyOf(path));
      if (unchanged) count(files[path].size);
      const content = await (unchanged ?? (await download(path, count))).blob();
      const headers = { "Content-Type": files[path].type, "Content-Security-Policy": policy };
      await cache.put(keyOf(path), new Response(content, { headers }));
    })().finally(() => downloads.delete(path));
  downloads.set(path, keeping);
  return keeping;
}

/**
 * @param {string} path
 * @param {(bytes: number) => void} count
 */
async function download(path, count) {
  const { hash, packed } = files[path];
  const address = `${SITE}${path}${packed ? ".pack" : ""}?${hash.slice(0, 12)}`;
  // A wrong answer in the browser's own cache would fail every later try as well.
  const response = await fetch(address, { cache: "no-store" });
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    count(next.value.length);
  }
  const content = new Blob(chunks);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  // As when a host is halfway through publishing, or a café's sign-in page answers for it.
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) {
    throw new Error(`${path} is not the file of this release`);
  }
  return new Response(
    packed ? content.stream().pipeThrough(new DecompressionStream("gzip")) : content,
  );
}

async function dropOlderReleases() {
  // In the order of their making: a later one belongs to an update that is on its way.
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHES));
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
}

/** @returns {Promise<any[]>} */
const shells = async () =>
  (await worker.clients.matchAll()).filter((/** @type {any} */ tab) => tab.frameType !== "nested");

/**
 * One shell at a time runs the game. The others hear of it, and stop.
 * @param {string} id
 */
async function makeOwner(id) {
  await worker.clients.claim();
  for (const shell of await shells()) if (shell.id !== id) shell.postMessage("superseded");
}

/** @param {Request} request */
async function relay(request) {
  const { origin, pathname, search } = new URL(request.url);
  const path = (origin + pathname).slice(PAGES.length);
  if (request.destination === "document") return Response.redirect(`${SITE}#${path}${search}`);

  const asked = {
    method: request.method,
    path,
    query: search.slice(1),
    wants_page: request.mode === "navigate",
    ...(await contentOf(request)),
  };
  // This worker forgets everything when it is idle, so it asks them all. Only the owner answers.
  const tabs = await shells();
  if (tabs.length === 0) return Response.error();
  const { status, headers, body } = await new Promise((settle) => {
    for (const shell of tabs) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => settle(data);
      shell.postMessage(asked, [port2]);
    }
  });
  if (headers.Location) return Response.redirect(headers.Location, status);
  return new Response(status === 204 ? null : body, {
    status,
    headers: { ...headers, "Content-Security-Policy": policy },
  });
}

/**
 * A form's fields, with its file as the body; or any other body as it is.
 * @param {Request} request
 */
async function contentOf(request) {
  if (!/form-/.test(request.headers.get("Content-Type") ?? "")) {
    return { form: [], body: await request.arrayBuffer() };
  }
  const entries = [...(await request.formData())];
  const file = entries.map(([, value]) => value).find((value) => typeof value !== "string");
  return {
    form: entries.filter(([, value]) => typeof value === "string"),
    body: await (file ?? new Blob()).arrayBuffer(),
  };
}
