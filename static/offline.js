// The service worker. With the network up it changes nothing, so it can pin neither a release nor a
// schedule. With the network down it answers from what the last visit ran on.
const scope = new URL(registration.scope);
const CACHE = `homestraight ${scope.pathname}`;
const HASHED = /^(app-|runtime-|catalogue\/|site\/)/;
const PAGE = /^(index\.html)?$/;
const MANIFEST = "catalogue.json";

const nameOf = (url) => (url.startsWith(scope.href) ? new URL(url).pathname.slice(scope.pathname.length) : "/");

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (!HASHED.test(name) && !PAGE.test(name) && name !== MANIFEST) return;
  event.respondWith(answer(event.request, PAGE.test(name) ? "./" : name));
});

addEventListener("message", (event) => event.waitUntil(keep(event.data).catch(() => {})));

async function answer(request, name) {
  const fresh = await fetch(request).catch(() => Response.error());
  if (fresh.type !== "error" && fresh.status < 500) return fresh;
  const kept = await (await caches.open(CACHE)).match(name);
  if (!kept) return fresh;
  // Marked, so that the page can say so; and without its date, which the page would set its clock by.
  return new Response(kept.body, { headers: { "Content-Type": kept.headers.get("Content-Type"), "Homestraight-Kept": "1" } });
}

// The page and the manifest are replaced last, and only by ones whose files are all here.
async function keep({ loaded, catalogue }) {
  const cache = await caches.open(CACHE);
  const code = loaded.map(nameOf).filter((name) => HASHED.test(name) && !name.startsWith("catalogue/"));
  const names = new Set([...code, ...catalogue.parts]);
  for (const name of [...names].sort()) {
    if (!(await cache.match(name))) await cache.add(name);
  }
  const isOfRelease = async (page) => page && (await page.clone().text()).includes(catalogue.release);
  if (!(await isOfRelease(await cache.match("./")))) {
    const page = await fetch("index.html");
    if (!(await isOfRelease(page))) return;
    await cache.put("./", page);
  }
  await cache.put(MANIFEST, new Response(catalogue.manifest, { headers: { "Content-Type": "application/json" } }));
  for (const request of await cache.keys()) {
    const name = nameOf(request.url);
    if (HASHED.test(name) && !names.has(name)) await cache.delete(request);
  }
}
