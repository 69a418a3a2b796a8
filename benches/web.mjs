// The page's speed on the games of ../shared, in headless Chromium: `web/build && node benches/web.mjs`.
// It fails if a target is missed.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { REAL_GAMES, Visit, browser, host } from "../web/tests/site.mjs";

/** @type {(name: string, figure: number, most: number, unit: string) => void} */
const check = (name, figure, most, unit) => {
  console.log(`${name}: ${Math.round(figure).toLocaleString("en")} ${unit}, target ${most.toLocaleString("en")}${figure > most ? " MISSED" : ""}`);
  if (figure > most) process.exitCode = 1;
};

/**
 * A reader with nothing compiled yet, whose page notes its longest frame.
 * @type {(hash?: string) => Promise<Visit>}
 */
const open = async (hash) => {
  const visit = await Visit.open(hash);
  await visit.page.waitForFunction(() => navigator.serviceWorker.controller);
  await visit.page.evaluate(() => {
    globalThis.longest = 0;
    const note = (list) => list.getEntries().forEach((it) => (globalThis.longest = Math.max(globalThis.longest, it.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  return visit;
};

/**
 * The milliseconds until the job is over. The page is left alone meanwhile, since a driver's polling takes its time too.
 * @type {(visit: Visit, start: () => Promise<unknown>) => Promise<number>}
 */
const timed = async (visit, start) => {
  await visit.at(".panel").evaluate((panel) => {
    let begun = 0;
    globalThis.took = new Promise((end) => {
      const look = () => {
        if (panel.dataset.state === "working") begun ||= performance.now();
        else if (begun && !panel.querySelector('[aria-busy="true"]')) requestAnimationFrame(() => setTimeout(() => end(performance.now() - begun)));
      };
      new MutationObserver(look).observe(panel, { subtree: true, attributeFilter: ["data-state", "aria-busy"] });
    });
  });
  await start();
  return visit.page.evaluate(() => globalThis.took);
};

/** @type {Record<string, number>} */
const freezes = {};
/** @type {(name: string, visit: Visit) => Promise<void>} */
const close = async (name, visit) => {
  freezes[name] = Math.max(freezes[name] ?? 0, await visit.page.evaluate(() => globalThis.longest));
  await visit.close();
};

const games = readdirSync(REAL_GAMES).filter((it) => it.endsWith(".json")).map((it) => join(REAL_GAMES, it));
const times = [];
for (const game of games.filter((it) => it.includes("no-variant"))) {
  host.sent = 0;
  const visit = await open();
  if (!times.length) check("first load", host.sent, 2_000_000, "bytes");
  times.push(await timed(visit, () => visit.at("[type=file]").first().setInputFiles(game)));
  await close("a review", visit);
}
times.sort((a, b) => a - b);
check(`whole review, median of ${times.length} No Variant games`, times[times.length >> 1], 2000, "ms");
console.log(`the slowest: ${Math.round(times.at(-1))} ms`);

const team = await open();
console.log(`habits of ${games.length} games: ${Math.round(await timed(team, () => team.at("[webkitdirectory]").setInputFiles(REAL_GAMES)))} ms`);
await close("habits", team);

const board = await open("#explore");
await board.settled();
for (const turn of ["20", "45", "55"]) await timed(board, () => board.at("[type=range]").fill(turn));
await close("exploring", board);

const lab = await open("#lab?v=1&file=hgroup-4.toml");
for (const action of ["verify", "play", "causes", "sheet"]) {
  console.log(`${action} hgroup-4.toml: ${Math.round(await timed(lab, () => lab.at(`[data-action=${action}]`).click()))} ms`);
}
await close("the lab", lab);

// The browser reports no task of under 50 ms.
for (const [name, longest] of Object.entries(freezes)) check(`longest freeze in ${name}`, longest, 100, "ms");
await browser.close();
