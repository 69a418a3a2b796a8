import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { ENDING, game } from "./cases.mjs";
import { Visit, host } from "./site.mjs";

const kept = (visit) => visit.page.waitForFunction(() => navigator.serviceWorker.controller);

test("one visit takes under 2 MB, and then the site works offline", async () => {
  host.sent = 0;
  const visit = await Visit.open();
  await kept(visit);
  assert(host.sent > 100_000 && host.sent < 2_000_000, `${host.sent} bytes`);
  await (await visit.context.newCDPSession(visit.page)).send("Network.clearBrowserCache");
  host.isUp = false;
  try {
    await visit.page.reload();
    assert.equal(await visit.review(game(2)), "done");
    await visit.page.getByRole("link", { name: "Lab" }).click();
    await visit.button("Sheet").click();
    assert.equal(await visit.settled(), "done");
  } finally {
    host.isUp = true;
  }
  await visit.close();
});

test("a new build takes the old one's place", async () => {
  const visit = await Visit.open();
  await kept(visit);
  const before = new Map(host.files);
  const edit = (name, from, to) => host.files.set(name, gzipSync(gunzipSync(before.get(name)).toString().replace(from, to)));
  edit("index.html", "<title>", "<title>New ");
  edit("offline.js", /"\d+ \d+"/, '"another"');
  try {
    await visit.page.evaluate(async () => {
      const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
      if (!waiting) await new Promise((installed) => installing.addEventListener("statechange", installed));
    });
    await visit.page.reload();
    assert.doesNotMatch(await visit.page.title(), /^New/);
    // The browser swaps them a moment after the site's last tab has gone.
    for (let tries = 0; tries < 50 && !(await visit.page.title()).startsWith("New"); tries++) {
      await visit.page.goto("about:blank");
      await visit.page.waitForTimeout(200);
      await visit.page.goto(host.url);
    }
    assert.match(await visit.page.title(), /^New/);
    assert.equal(await visit.page.evaluate(async () => (await caches.keys()).length), 1);
  } finally {
    before.forEach((body, name) => host.files.set(name, body));
  }
  await visit.close();
});

for (const [width, colorScheme] of [[390, "dark"], [1280, "light"]]) {
  test(`every screen fits ${width} px and passes axe-core, in ${colorScheme} mode`, async () => {
    const visit = await Visit.open("", { width, colorScheme });
    const look = async (name) => {
      assert.equal(await visit.settled(), ["number", "mistake"].includes(name) ? "failed" : "done", name);
      await visit.assertLooksRight(`${width}-${name}`);
    };
    const go = async (hash, ready) => {
      await visit.page.evaluate((hash) => (location.hash = hash), hash);
      await visit.at(ready).first().waitFor();
    };
    await visit.assertLooksRight(`${width}-start`);
    await visit.button("Review").click();
    await visit.settled();
    await visit.at("a.badge").nth(1).click();
    await look("review");
    await visit.button("Link to this turn").click();
    await visit.page.getByRole("dialog").waitFor();
    await look("share");
    await visit.page.keyboard.press("Escape");
    for (const [name, text] of Object.entries({ number: "2065891", seed: "p3v0s1", position: ENDING, habits: [25, 29, 49].map((it) => game(it)).join("\n") })) {
      await visit.review(text);
      await look(name);
    }
    await go(`#explore?v=1&turn=53&text=${encodeURIComponent(game(25, "link"))}`, ".table");
    await look("explore");
    await visit.page.getByLabel("Seat's view").check();
    await visit.at(".mover .back").first().waitFor();
    await visit.at(".hand button.slot").first().click();
    await look("seat");
    await go("#lab?v=1&file=first-try.toml&games=200", "textarea");
    await visit.at(".mistake p").waitFor();
    await visit.assertLooksRight(`${width}-lab`);
    for (const action of ["Verify", "Causes", "Sheet"]) {
      await visit.button(action).click();
      await look(action.toLowerCase());
    }
    await visit.at("textarea").fill((await visit.at("textarea").inputValue()).replace("modulus", "modulos"));
    await visit.at(".mistake .callout").waitFor();
    await visit.button("Play").click();
    await look("mistake");
    await visit.close();
  });
}
