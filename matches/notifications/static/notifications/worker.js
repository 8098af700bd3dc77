// The service worker. It shows what is pushed, and touches no request.
// Past the floor, all of this file: only a browser that has push runs it.
// Its types can't be loaded beside a page's.
const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, path, icon } = event.data.json();
  // Newer word of one table replaces the older.
  event.waitUntil(worker.registration.showNotification(title, { body, icon, tag: path, renotify: true }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(visit(new URL(event.notification.tag, location.origin).href));
});

/** @param {string} url */
async function visit(url) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url.split("#")[0] === url);
  return open ? open.focus() : worker.clients.openWindow(url);
}
