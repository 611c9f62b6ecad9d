// The service worker that shows a notification, and opens its table. It handles no page's requests.

{
  /** The checker knows a page's globals, not a worker's. @type {any} */
  const worker = self;

  worker.addEventListener("push", (/** @type {any} */ event) => {
    const { title, body, url, tag, lang } = event.data.json();
    const icon = "/static/img/icon-192.png";
    const options = { body, tag, lang, icon, renotify: true, data: url };
    event.waitUntil(worker.registration.showNotification(title, options));
  });

  /** @param {string} path */
  const open = async (path) => {
    /** @type {{ url: string, focus: () => unknown }[]} */
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const page = pages.find(({ url }) => new URL(url).pathname === path);
    return page ? page.focus() : worker.clients.openWindow(path);
  };

  worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(open(event.notification.data));
  });
}
