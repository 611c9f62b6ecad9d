// The service worker that shows a notification, and opens its table. It handles no page's requests.

{
  /** The checker knows a page's globals, not a worker's. @type {any} */
  const worker = self;

  /** @param {Record<string, string>} message */
  const show = async ({ title, body, url, tag, lang }) => {
    // The tag should make this replace the table's last one, but Safari ignores it.
    for (const older of await worker.registration.getNotifications()) {
      if (older.data === url) older.close();
    }
    const icon = "/static/img/icon-192.png";
    const options = { body, tag, lang, icon, renotify: true, data: url };
    await worker.registration.showNotification(title, options);
  };

  worker.addEventListener("push", (/** @type {any} */ event) => {
    event.waitUntil(show(event.data.json()));
  });

  /** The server forgets the old subscription when its push service next says that it is gone. */
  const renew = async () => {
    const { key } = await (await fetch("/notifications/key")).json();
    // If the browser has made a new one already, this returns it.
    const options = { userVisibleOnly: true, applicationServerKey: key };
    const body = JSON.stringify(await worker.registration.pushManager.subscribe(options));
    const headers = { "Content-Type": "application/json" };
    await fetch("/notifications/device", { method: "PUT", headers, body });
  };

  worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => {
    event.waitUntil(renew());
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
