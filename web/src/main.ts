// The page around the three screens: tabs, the address bar, dropped files and the offline copy.

import { type Place, read, write } from "./address.ts";
import { find } from "./dom.ts";
import { Explore } from "./explore.ts";
import { type Chosen, dropped } from "./files.ts";
import { warmFonts } from "./fonts.ts";
import { Lab } from "./lab.ts";
import { Review } from "./review.ts";
import { load } from "./runner.ts";
import type { Screen, Site } from "./screen.ts";

/** Browsers refuse a rapid series of writes to the address bar, so those within this many milliseconds are one. */
const PAUSE = 200;

let current = "review";
let [pending, isStepDue] = [0, false];
/** The last write to the address bar. A long text takes a moment to pack, and writes keep their order. */
let written = Promise.resolve();
/** How many reviews had been started when Explore was last shown. */
let exploredAfter = 0;

const site: Site = {
  go(place) {
    // The place that is left may not have been written yet.
    void (pending ? flush() : written).then(() => {
      show(place);
      site.record(true);
      scrollTo(0, 0);
      find(document, `#${current}-screen`).focus({ preventScroll: true });
    });
  },
  record(isStep = false) {
    isStepDue ||= isStep;
    clearTimeout(pending);
    pending = setTimeout(flush, isStepDue ? 0 : PAUSE);
  },
  async share(place) {
    const [dialog, address] = [find<HTMLDialogElement>(document, "dialog"), new URL(await write(place), location.href).href];
    const [field, status] = [find<HTMLInputElement>(dialog, "input"), find(dialog, ".status")];
    [field.value, status.textContent] = [address, "Copy this address."];
    dialog.showModal();
    field.select();
    // Where the browser withholds the clipboard, the address stays selected.
    await navigator.clipboard?.writeText(address).then(
      () => (status.textContent = "Copied."),
      () => {},
    );
  },
};

const review = new Review(find(document, "#review-screen"), site, take);
const explore = new Explore(find(document, "#explore-screen"), site);
const lab = new Lab(find(document, "#lab-screen"), site);
const screens = new Map<string, Screen>(Object.entries({ review, explore, lab }));

function flush(): Promise<void> {
  const [method, screen] = [isStepDue ? "pushState" : "replaceState", current] as const;
  const fields = screens.get(screen)?.fields ?? {};
  clearTimeout(pending);
  [pending, isStepDue] = [0, false];
  return (written = written.then(async () => {
    const [before, hash] = [location.hash, await write({ screen, fields })];
    if (hash !== before && location.hash === before) history[method](null, "", hash);
  }));
}

function show({ screen, fields }: Place): void {
  current = screens.has(screen) ? screen : "review";
  for (const name of screens.keys()) {
    find(document, `#${name}-screen`).hidden = name !== current;
    find(document, `nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  if (current === "explore") exploredAfter = review.started;
  else explore.leave();
  screens.get(current)?.open(current === "explore" && !fields.text ? review.turn : fields);
}

async function follow(): Promise<void> {
  clearTimeout(pending);
  [pending, isStepDue] = [0, false];
  try {
    show(await read(location.hash));
  } catch (error) {
    show({ screen: "review", fields: {} });
    review.refuse((error as Error).message);
  }
}

/** Convention files go to the lab, and anything else to the review. */
async function take(coming: Promise<Chosen[]>): Promise<void> {
  const files = await coming.catch((error: Error) => error);
  const areCodes = Array.isArray(files) && files.length > 0 && files.every(([path]) => /^[^/]*\.toml$/i.test(path));
  show({ screen: areCodes ? "lab" : "review", fields: {} });
  if (files instanceof Error) review.refuse(files.message);
  else if (!files.length) review.refuse("the folder holds no file");
  else if (areCodes) await lab.read(files);
  else review.read(files);
  site.record(true);
}

for (const tab of document.querySelectorAll<HTMLAnchorElement>("nav a, a.explore")) {
  tab.onclick = (event) => {
    event.preventDefault();
    const screen = tab.hash.slice(1);
    // The reader's own line stays until they review another game.
    const fields = screen === "explore" && exploredAfter === review.started ? explore.fields : {};
    if (screen !== current) site.go({ screen, fields });
  };
}

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer || !hasFiles(event)) return;
  event.preventDefault();
  void take(dropped(event.dataTransfer));
});
addEventListener("hashchange", follow);
void follow();
void warmFonts();

// After the module, so that its copy comes from the browser's cache. A job reports a failure to load.
load()
  .then(() => navigator.serviceWorker?.register("offline.js"))
  .catch(() => {});
