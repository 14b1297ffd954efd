// Precaches the site's files so that it works offline. It caches nothing else.

declare const self: ServiceWorkerGlobalScope;
/** Prepended by `serviceWorkerPlugin` in vite.config.ts. */
declare const PRECACHE_MANIFEST: { version: string; files: string[] };

// Several deployments can share an origin, so each deletes only the caches of its own scope.
const CACHE_PREFIX = `hoeffding-rules ${self.registration.scope} `;
const CACHE_NAME = CACHE_PREFIX + PRECACHE_MANIFEST.version;

async function precacheFiles() {
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll(PRECACHE_MANIFEST.files.map((file) => new Request(file, { cache: "reload" })));
  // An open page has already loaded all that it needs, so the new version need not wait for it.
  await self.skipWaiting();
}

async function deleteStaleCaches() {
  const names = await caches.keys();
  const staleNames = names.filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(staleNames.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function handleRequest(request: Request) {
  const matchCache = (file: RequestInfo) =>
    caches.match(file, { cacheName: CACHE_NAME, ignoreVary: true });
  if (request.mode !== "navigate") return (await matchCache(request)) ?? fetch(request);
  // Navigation is network-first, so that a new deployment takes effect immediately.
  return fetch(request).catch(async () => (await matchCache("index.html")) ?? Response.error());
}

self.addEventListener("install", (event) => event.waitUntil(precacheFiles()));
self.addEventListener("activate", (event) => event.waitUntil(deleteStaleCaches()));
self.addEventListener("fetch", (event) => event.respondWith(handleRequest(event.request)));
