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

/** Caches are listed oldest first. A later one belongs to a version that is being installed. */
async function dropEarlierVersions(opening: string): Promise<void> {
  const open = await self.clients.matchAll({ includeUncontrolled: true });
  if (open.some(({ id, url }) => id !== opening && url.replace(/(index\.html)?([?#].*)?$/, '') === scope))
    return;
  const names = (await caches.keys()).filter((name) => name.endsWith(`-${scope}`));
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) await caches.delete(name);
}

async function answer(request: Request, address: string, cacheName?: string): Promise<Response> {
  const stored = await caches.match(address, { cacheName, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser opens no page from a response that says so.
  return stored ? new Response(stored.body, stored) : fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(store()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
// Other pages of the host may lie below this one, and are left alone.
self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET') return;
  const address = request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  if (ADDRESSES.includes(address)) event.respondWith(answer(request, address, CACHE));
  // An earlier version may still be open, and need its weights. So its cache stays until a visit finds no other open.
  else if (address.startsWith(`${scope}assets/`)) event.respondWith(answer(request, address));
  if (ADDRESSES.includes(address) && address.endsWith('.css'))
    event.waitUntil(dropEarlierVersions(event.clientId));
});

export {};
