import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { shipped } from "./cases.mjs";
import { ROOT, Visit, command, reportOf, scratch } from "./site.mjs";

const EDITS = {
  "first-try.toml": (text) => text.replace("[[case]]", '[duplicates]\nadd = 15\nsettle = "last holder"\n\n[[case]]'),
  "hgroup-4.toml": () => shipped("hgroup-repaired.toml"),
};

for (const [name, edit] of Object.entries(EDITS)) {
  test(`each job on ${name} gives the command's report, by keyboard alone`, async () => {
    const [last, edited] = [name.replace(".", "-last."), edit(shipped(name))];
    writeFileSync(join(scratch, last), shipped(name));
    writeFileSync(join(scratch, name), edited);
    const visit = await Visit.open(`#lab?v=1&games=500&file=${name}`);
    await visit.tabTo("textarea");
    await visit.page.keyboard.press("Control+A");
    await visit.page.keyboard.insertText(edited);
    const jobs = { Verify: ["verify", name], Play: ["simulate", name], Causes: ["losses", name, "--causes"], Compare: ["compare", name, last] };
    for (const [label, words] of Object.entries(jobs)) {
      await visit.enter("[data-action]", label);
      await visit.assertShows(reportOf([...words, "--games", "500"]));
    }
    await visit.enter("[data-action]", "Sheet");
    await visit.assertShows(reportOf(["conventions", name]));
    // A headless browser has no dialog to print from.
    await visit.page.evaluate(() => void (globalThis.print = () => (globalThis.hasPrinted = true)));
    await visit.enter("button", "Print");
    assert(await visit.page.evaluate(() => globalThis.hasPrinted));
    const pdf = await visit.page.pdf({ format: "A4" });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1);
    await visit.close();
  });
}

test("a mistake is shown at its line, and edits survive a reload", async () => {
  const visit = await Visit.open("#lab");
  assert.deepEqual((await visit.at(".files option").allTextContents()).sort(), readdirSync(join(ROOT, "examples/codes")).sort());
  await visit.at(".files").selectOption("mod20.toml");
  const broken = shipped("mod20.toml").replace("when =", "wen =");
  const line = broken.split("\n").findIndex((it) => it.startsWith("wen")) + 1;
  writeFileSync(join(scratch, "mod20.toml"), broken);
  await visit.at("textarea").fill(broken);
  await visit.at(".mistake button").waitFor();
  await visit.enter("button", `Go to line ${line}`);
  assert.equal(await visit.at("textarea").evaluate((it) => it.value.slice(it.selectionStart, it.selectionStart + 3)), "wen");
  assert(command(["verify", "mod20.toml"]).stderr.includes(await visit.at(".mistake p").evaluate((it) => it.firstChild.textContent)));

  await visit.page.waitForURL(/file=mod20/);
  await visit.page.reload();
  await visit.at(".mistake .callout").waitFor();
  assert.equal(await visit.at("textarea").inputValue(), broken);
  await visit.button("Back to the original").click();
  assert.equal(await visit.at("textarea").inputValue(), shipped("mod20.toml"));
  await visit.button("Back to the last version").click();
  assert.equal(await visit.download(() => visit.button("Download").click()), broken);
  await visit.close();
});

test("a shared file replaces nobody's edits, and those of the first release still open", async () => {
  const visit = await Visit.open("#lab?v=1&file=mod30.toml");
  await visit.at("textarea").fill(`# Theirs\n${shipped("mod30.toml")}`);
  const address = await visit.shared("Share");
  await visit.close();

  const other = await Visit.open();
  await other.page.evaluate(() => localStorage.setItem("hanahat.file.mod30.toml", '{"format":1,"text":"# Mine","versions":["# Older"]}'));
  await other.page.evaluate((hash) => (location.hash = hash), address);
  await other.page.waitForURL(/file=mod30-2.toml$/);
  assert.match(await other.at("textarea").inputValue(), /^# Theirs/);
  await other.at(".files").selectOption("mod30.toml");
  assert.equal(await other.at("textarea").inputValue(), "# Mine");
  await other.button("Back to the last version").click();
  assert.equal(await other.at("textarea").inputValue(), "# Older");
  await other.close();
});

test("long work shows its progress and can be stopped", async () => {
  const visit = await Visit.open("#lab?v=1&file=mod20.toml&games=1e9");
  await visit.button("Play").click();
  await visit.at(".count").filter({ hasText: "of 1,000,000,000 games" }).waitFor();
  await visit.enter("button", "Stop");
  assert.equal(await visit.settled(), "stopped");
  await Promise.all(visit.page.workers().map((worker) => new Promise((ended) => worker.on("close", ended))));
  await visit.at("[name=games]").fill("many");
  await visit.button("Play").click();
  await visit.settled();
  assert.match(await visit.at(".failure").textContent(), /invalid value "many" for --games/);
  await visit.close();
});
