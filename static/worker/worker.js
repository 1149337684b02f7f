// The service worker. It shows notifications, and stands in for the site when there is no network.
// It keeps only pages that were fetched without a cookie, and so were drawn for nobody. It never keeps a table.

const worker = /** @type {ServiceWorkerGlobalScope & {SITE: Site}} */ (/** @type {unknown} */ (self));
/** @typedef {{static: string, language: string, icon: string, offline: string, scorepad: string, readable: string[]}} Site */
const { SITE } = worker;
const CACHE = `${SITE.static} ${SITE.language}`;
const PATIENCE_MS = 6000;
const COPY_LASTS_MS = 24 * 3600 * 1000;
const isReadable = (/** @type {string} */ path) => SITE.readable.some((start) => path.startsWith(start));

/** @param {Cache} cache @param {string} address */
async function keepFile(cache, address) {
  if (await cache.match(address)) return;
  const response = await fetch(address, { credentials: "omit", priority: "low" });
  if (!response.ok) throw new Error(`${address} could not be fetched`);
  await cache.put(address, response);
}

/** One file at a time, so that a page in use has the line to itself. @param {string} path */
async function keepPage(path) {
  const headers = { "Accept-Language": SITE.language, "X-Offline-Copy": "1" };
  const response = await fetch(path, { headers, credentials: "omit", cache: "no-store", priority: "low" });
  if (!response.ok || response.redirected) throw new Error(`${path} could not be fetched`);
  const [cache, text] = await Promise.all([caches.open(CACHE), response.text()]);
  // Fonts, and the figures on court cards, are left to the browser's own cache.
  const named = text.matchAll(new RegExp(`"(${SITE.static}[^"#]+\\.(?:css|js|svg))["#]`, "g"));
  for (const file of new Set([...named].map((found) => found[1]))) {
    if (!file.includes("/figures/")) await keepFile(cache, file);
  }
  const kept = new Response(text, { headers: response.headers });
  kept.headers.set("X-Kept-At", String(Date.now()));
  await cache.put(path, kept);
}

/** @param {string} path */
const copyOf = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** @param {string} path */
async function keepFresh(path) {
  const keptAt = Number((await copyOf(path))?.headers.get("X-Kept-At") ?? 0);
  if (Date.now() - keptAt > COPY_LASTS_MS) await keepPage(path);
}

async function install() {
  for (const path of [SITE.offline, SITE.scorepad, ...SITE.readable]) await keepPage(path);
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** Always from the network if it answers, so that nobody is left on an old page. @param {FetchEvent} event */
async function page({ request, preloadResponse }) {
  const { pathname } = new URL(request.url);
  const fresh = Promise.resolve(preloadResponse).then((early) => early ?? fetch(request));
  if (request.method !== "GET") {
    return fresh.catch(() => Response.redirect(`${SITE.offline}?back=${encodeURIComponent(request.referrer)}`, 303));
  }
  const isScorepad = pathname === SITE.scorepad || /^\/scorepad\/([a-z0-9]+\/)?$/.test(pathname);
  const copy = isScorepad || isReadable(pathname) ? await copyOf(isScorepad ? SITE.scorepad : pathname) : undefined;
  if (!copy) return fresh.catch(async () => (await copyOf(SITE.offline)) ?? Response.error());
  // One bar of signal neither answers nor fails.
  return Promise.race([fresh.catch(() => copy), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy))]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate") event.respondWith(page(event));
  // A static file's address changes with its contents, so a kept one is never out of date.
  else if (pathname.startsWith(SITE.static)) event.respondWith(copyOf(pathname).then((kept) => kept ?? fetch(request)));
});

// A page says when it has been usable for a while.
worker.addEventListener("message", (event) => {
  if (typeof event.data === "string" && isReadable(event.data)) event.waitUntil(keepFresh(event.data).catch(() => {}));
});

// Every push is shown, even if a tab is open: it may be one that nobody is looking at.
worker.addEventListener("push", (event) => {
  const { title, url, ...options } = event.data?.json() ?? {};
  const shown = { ...options, icon: SITE.icon, renotify: Boolean(options.tag), data: url };
  event.waitUntil(worker.registration.showNotification(title, shown));
});

/** @param {string} path */
async function open(path) {
  const wanted = new URL(path, location.origin);
  if (wanted.origin !== location.origin) return;
  const windows = await worker.clients.matchAll({ type: "window" });
  // A page that shows a table is left alone, since somebody may be playing at it.
  const spare = windows.find((each) => each.url === wanted.href) ?? windows.find((each) => !each.url.includes("/t/"));
  if (!spare) return worker.clients.openWindow(wanted.href);
  await Promise.allSettled([spare.focus(), spare.navigate(wanted.href)]);
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data ?? "/"));
});
