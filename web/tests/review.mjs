import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ENDING, SEATED, game } from "./cases.mjs";
import { Visit, command, reportOf, scratch } from "./site.mjs";

const messageOf = (words) => command(words).stderr.trim().replace(/^(hanahat|error): /, "");

test("the example is reviewed as by the command, by keyboard alone", async () => {
  const visit = await Visit.open();
  const example = await visit.at("#box").inputValue();
  assert.equal(example, game(53, "link"));
  await visit.enter("button", "Review");
  await visit.assertShows(reportOf(["review", example]));
  const [finding] = JSON.parse(command(["review", example, "--format", "json"]).stdout).findings;
  await visit.enter("a.badge");
  await visit.page.keyboard.press("ArrowRight");
  assert.match(await visit.at(".says").textContent(), new RegExp(`^Turn ${finding.turn + 1}:`));
  const [list, board] = await Promise.all([".verdict >> nth=0", ".replay"].map((it) => visit.at(it).boundingBox()));
  assert(list.x + list.width <= board.x, "the findings are beside the board");
  assert.match(await visit.download(() => visit.enter("button", "Save report")), /^<!DOCTYPE html>/);
  await visit.enter("button", "Explore from here");
  await visit.at(".table .says", { hasText: "Turn" }).waitFor();
  assert.match(await visit.at(".says").textContent(), new RegExp(`^Turn ${finding.turn + 1}:`));
  await visit.page.goBack();
  await visit.at(".replay").waitFor();
  assert.match(await visit.at(".says").textContent(), new RegExp(`^Turn ${finding.turn + 1}:`));
  await visit.close();
});

test("a review fills in from the ledger to the ending", async () => {
  const visit = await Visit.open();
  await visit.page.evaluate(() => {
    const start = Worker.prototype.postMessage;
    globalThis.results = [];
    Worker.prototype.postMessage = function (order) {
      this.addEventListener("message", ({ data }) => data.result && globalThis.results.push(data.result));
      start.call(this, order);
    };
  });
  await visit.review(game(25));
  const steps = await visit.page.evaluate(() => Promise.all(globalThis.results.map((it) => it.report.text())));
  const count = (html, words) => html.split('class="replay"')[0].split(words).length - 1;
  assert.deepEqual(steps.map((it) => count(it, "verdict: ")), [0, 1, 2, 3, 3]);
  assert.deepEqual(steps.map((it) => count(it, "This result is partial")), [1, 1, 1, 1, 0]);
  assert(count(steps[0], 'class="verdict"') > 0, "the ledger's losses come first");
  await visit.close();
});

test("a seed, a deal and a position get their best score, and unknown cards their odds", async () => {
  const visit = await Visit.open();
  const deal = game(1, "deal");
  assert.equal(await visit.review(deal), "failed");
  assert.match(await visit.at(".failure").textContent(), /give --players N/);
  await visit.at("summary").click();
  for (const [text, players] of [["p3v0s1", ""], [deal, "2"], [ENDING, ""], [ENDING.replace("p3 r2 p4", "r2 p4 p3"), ""]]) {
    const { best, max } = JSON.parse(command(["solve", text, "--format", "json", ...(players ? ["--players", players] : [])]).stdout);
    await visit.at("[name=players]").fill(players);
    await visit.review(text);
    assert.match(await visit.at(".finding").textContent(), new RegExp(`best score is ${best} of ${max}\\b.*That is proven`));
  }
  await visit.review("p3v0s1\np2v0s1\nnonsense r1");
  assert.equal(await visit.at("tbody tr").count(), 2);
  assert.match(await visit.at(".report").textContent(), /refused\s*the input, line 3/);
  await visit.at("#box").fill(SEATED);
  await visit.button("Review").click();
  await visit.at(".table").waitFor();
  await visit.assertShows(reportOf(["endings", SEATED, "--view", "seat"]));
  await visit.close();
});

test("a spent budget shows as a range", async () => {
  const visit = await Visit.open(`#explore?v=1&turn=40&budget=50&text=${encodeURIComponent(game(53, "link"))}`);
  await visit.assertShows(reportOf(["endings", game(53, "link"), "--turn", "40", "--budget", "50"]));
  assert.match(await visit.at("[data-move] .figure").first().textContent(), /% to .*%/);
  assert.equal(await visit.at(".best").count(), 0);
  await visit.close();
});

test("a folder, chosen or dropped, gives the team's habits", async () => {
  const folder = join(scratch, "team");
  mkdirSync(join(folder, "old"), { recursive: true });
  const utf16 = Buffer.from(`\ufeff${game(29)}`, "utf16le");
  const files = { "b.json": game(25), "old/a.JSON": utf16, "c.jsonl": `${game(49)}\r\n${game(2)}`, "cut.json": "{", "notes.txt": "?", ".hidden.json": "?" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const report = reportOf(["review", "team"]);

  const visit = await Visit.open();
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.enter("[webkitdirectory]")]);
  await chooser.setFiles(folder);
  await visit.assertShows(report);
  await visit.enter("#game-4 > summary");
  await visit.at("#game-4 a.badge").first().click();
  const [says, address] = [await visit.at("#game-4 .says").textContent(), await visit.shared("Link to this turn")];
  await visit.close();

  const other = await Visit.open(address);
  await other.settled();
  assert.equal(await other.at(".says").textContent(), says);
  const devtools = await other.context.newCDPSession(other.page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 600, y: 80, data: { items: [], files: [folder], dragOperationsMask: 1 } });
  }
  await other.at("#game-4").waitFor();
  await other.assertShows(report);
  await other.close();
});

test("bad input gets the command's message, and stays in the box", async () => {
  const visit = await Visit.open();
  for (const text of ["p9v0s1", ENDING.replace("b5", "b7"), "2065891", "https://hanab.live/replay/2065891#12"]) {
    assert.equal(await visit.review(text), "failed");
    assert.equal(await visit.at(".failure p").textContent(), messageOf(["solve", text]));
    assert.equal(await visit.at("#box").inputValue(), text);
    const links = await visit.at(".failure a").evaluateAll((all) => all.map((it) => it.href));
    assert.deepEqual(links, text.includes("2065891") ? ["https://hanab.live/export/2065891"] : []);
  }
  assert.equal(await visit.review('x":4,"rank":1},{"suitIndex":0,"rank":1}]}'), "failed");
  assert.equal(await visit.at(".failure p").textContent(), "the input, line 1: this is part of an export: copy all of it, from the first {");
  await visit.close();
});

test("a user's text stays text, also from an address", async () => {
  const markup = '</script><img src=x id=planted>"';
  const text = JSON.stringify({ players: [markup, "Zoë", "Cy"], seed: "p3v0s1", actions: [{ type: 0, target: 4 }] });
  const visit = await Visit.open();
  for (const screen of ["review", "explore", "lab"]) {
    await visit.page.evaluate((hash) => (location.hash = hash), `#${screen}?${new URLSearchParams({ text, name: markup, file: markup, at: markup, budget: 1 })}`);
    await visit.page.locator(`#${screen}-screen`).waitFor();
    await visit.at(screen === "lab" ? ".mistake .callout" : ".panel[data-state=done]").waitFor();
    if (screen !== "lab") assert((await visit.at(".says").textContent()).includes(markup));
    assert.equal(await visit.page.locator("#planted").count(), 0);
  }
  await visit.close();
});

test("a damaged address says so, and those of the first release still open", async () => {
  const visit = await Visit.open();
  await visit.review(game(2));
  const address = await visit.shared("Share");
  await visit.close();
  for (const [hash, words] of [[address.slice(0, -20), /cut off/], ["#review?v=2&text=p3v0s1", /later release/], ["#explore?v=1&moves=p9&text=p3v0s1", /"p9" is no legal move/]]) {
    const other = await Visit.open(hash);
    assert.equal(await other.settled(), "failed");
    assert.match(await other.at(".failure").textContent(), words);
    await other.close();
  }
  const old = await Visit.open("#explore?v=1&turn=1&moves=c1green.d0.p2&view=seat&budget=1&z=eJwrMC4zKDYEAAckAe4");
  await old.at(".table").waitFor();
  assert.match(await old.at(".notes").textContent(), /^Your line from turn 1: Alice clues green to Bob; Bob discards \w\d; Cathy \w*plays \w\d\./);
  await old.close();
});
