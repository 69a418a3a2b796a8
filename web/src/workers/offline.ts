// Keeps a copy of the site. A new build waits until the old one's tabs are closed, so the two never mix.

export type {};
declare const self: ServiceWorkerGlobalScope;
/** The site's files, with a space between, and a checksum of them. `web/build` fills these in. */
declare const FILES: string;
declare const BUILD: string;

/** Other sites, and other copies of this one, may share the origin. */
const OURS = `hanahat ${self.registration.scope} `;
const CACHE = OURS + BUILD;

const keep = async (): Promise<void> => {
  const requests = ["./", ...FILES.split(" ")].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(requests);
};

const takeOver = async (): Promise<void> => {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
};

const answer = async (request: Request): Promise<Response> =>
  (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
