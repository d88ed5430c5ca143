// The service worker, which keeps one whole version of the site for use offline.
declare const self: ServiceWorkerGlobalScope;
declare const SITE_FILES: string[];
declare const SITE_HASH: string;

const { scope } = self.registration;
const ADDRESSES = SITE_FILES.map((name) => new URL(name, scope).href);
/** A host's sites share their caches, so a name ends with its site's address. */
const CACHE = `prsi-sim-${SITE_HASH}-${scope}`;

/** Stores all or nothing, and asks the host, since the browser's own cache may hold an earlier version. */
async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(ADDRESSES.map((address) => new Request(address, { cache: 'no-cache' })));
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys())
    if (name !== CACHE && name.endsWith(`-${scope}`)) await caches.delete(name);
  await self.clients.claim();
}

async function answer(request: Request, address: string): Promise<Response> {
  const stored = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser opens no page from a response that says so.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(store()));
self.addEventListener('activate', (event) => event.waitUntil(takeOver()));
self.addEventListener('fetch', (event) => {
  const address = event.request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  // Other pages of the host may lie below this one.
  if (event.request.method === 'GET' && ADDRESSES.includes(address))
    event.respondWith(answer(event.request, address));
});

export {};
