// The built site on loopback, under a sub-path as a static host has it, and headless Chromium to visit it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const REAL_GAMES = join(ROOT, "../shared/hanab-live/games");
const COMMAND = process.env.HANAHAT ?? join(ROOT, "target/debug/hanahat");
const PATH = "/some/one/hanahat/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export const scratch = mkdtempSync(join(tmpdir(), "hanahat-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const command = (words, cwd = scratch) => spawnSync(COMMAND, words, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });

/** The page that the command writes. */
export const reportOf = (words, cwd) => {
  const file = join(scratch, "report.html");
  rmSync(file, { force: true });
  command([...words, "--html", file], cwd);
  return readFileSync(file, "utf8");
};

const serve = async () => {
  const dist = join(ROOT, "web/dist");
  const files = new Map(readdirSync(dist).map((name) => [name, gzipSync(readFileSync(join(dist, name)))]));
  const host = { files, sent: 0, isUp: true };
  const server = createServer((request, response) => {
    if (!host.isUp) return request.socket.destroy();
    const name = request.url.startsWith(PATH) && (request.url.slice(PATH.length) || "index.html");
    const body = files.get(name);
    if (!body) return response.writeHead(404).end();
    const etag = `"${createHash("md5").update(body).digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return response.writeHead(304, { etag }).end();
    host.sent += body.length;
    response.writeHead(200, { etag, "content-type": TYPES[extname(name)], "content-encoding": "gzip", "cache-control": "max-age=600" }).end(body);
  });
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  server.unref();
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${PATH}` });
};

export const host = await serve();
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
});

/** One reader's browser, with nothing stored. */
export class Visit {
  /** Console errors, and requests that leave the site. */
  faults = [];

  static async open(hash = "", { width = 1280, height = 900, ...settings } = {}) {
    const visit = new Visit();
    visit.context = await browser.newContext({ viewport: { width, height }, ...settings });
    visit.context.setDefaultTimeout(120_000);
    visit.context.on("console", (message) => ["error", "warning"].includes(message.type()) && visit.faults.push(message.text()));
    visit.context.on("weberror", (error) => visit.faults.push(String(error.error())));
    visit.context.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(host.url).origin) || visit.faults.push(request.url()));
    visit.page = await visit.context.newPage();
    await visit.page.goto(host.url + hash);
    return visit;
  }

  /** An element of the screen on show. */
  at(selector) {
    return this.page.locator("main > section:not([hidden])").locator(selector);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits until the job is over and its result is drawn, and gives how it ended. */
  async settled() {
    const panel = this.at('.panel:is([data-state=done], [data-state=failed], [data-state=stopped]):has(.report:not([aria-busy="true"]))');
    await panel.waitFor({ state: "attached" });
    return panel.getAttribute("data-state");
  }

  async review(text) {
    await this.at("#box").fill(text);
    await this.button("Review").click();
    return this.settled();
  }

  async download(press) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), press()]);
    return readFileSync(await file.path(), "utf8");
  }

  saved() {
    return this.download(() => this.button("Save report").click());
  }

  /** The address that a button offers. */
  async shared(name) {
    await this.button(name).first().click();
    await this.page.getByRole("dialog").waitFor();
    const address = await this.page.getByLabel("Address").inputValue();
    await this.page.keyboard.press("Escape");
    return address.slice(host.url.length);
  }

  /** Presses Tab until the focus is on such an element. */
  async tabTo(selector, text = "") {
    for (let presses = 0; presses < 200; presses++) {
      const isThere = ([selector, text]) => document.activeElement.matches(selector) && document.activeElement.textContent.includes(text);
      if (await this.page.evaluate(isThere, [selector, text])) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reaches ${selector} ${text}`);
  }

  async enter(selector, text) {
    await this.tabTo(selector, text);
    await this.page.keyboard.press("Enter");
  }

  /** The saved report is the command's, and the screen has each of its sentences and figures. */
  async assertShows(report) {
    assert.equal(await this.settled(), "done", await this.at(".failure").textContent());
    const saved = await this.saved();
    const at = [...saved].findIndex((char, place) => char !== report[place]);
    assert(saved === report, `the page has ${saved.slice(at - 80, at + 160)}\nand the command ${report.slice(at - 80, at + 160)}`);
    const [shown, written] = await this.at(".report").evaluate((root, html) => {
      const words = (part) => [...part.querySelectorAll("h1, h2, p, dd, td, text")].filter((it) => !it.closest(".replay, .still")).map((it) => it.textContent);
      return [words(root), words(new DOMParser().parseFromString(html, "text/html").querySelector("main"))];
    }, report);
    assert.deepEqual(shown, written);
  }

  /** It fits the window, and axe-core finds no serious fault. */
  async assertLooksRight(name) {
    if (process.env.SHOTS) await this.page.screenshot({ path: join(process.env.SHOTS, `${name}.png`), fullPage: true });
    assert(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
    await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate(() => globalThis.axe.run({ preload: false, resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(serious.flatMap(({ id, nodes }) => nodes.map((it) => `${name}: ${id}: ${it.html.slice(0, 90)}: ${it.any[0]?.message}`)), []);
  }

  async close() {
    await this.context.close();
    assert.deepEqual(this.faults, []);
  }
}
