import assert from "node:assert/strict";
import { test } from "node:test";
import { ENDING, SEATED, game } from "./cases.mjs";
import { Visit, command, reportOf } from "./site.mjs";

const place = (text, more = "") => `#explore?v=1${more}&text=${encodeURIComponent(text)}`;
const weighed = (...words) => JSON.parse(command(["endings", ...words, "--format", "json"]).stdout);

/** Each move's button has the command's chance, and the best are marked. */
const assertOdds = async (visit, { moves, chance_interval: [, most] }) => {
  assert.equal(await visit.settled(), "done");
  const buttons = await visit.at("[data-move]").evaluateAll((all) => all.map((it) => [it.dataset.move, it.querySelector(".figure").textContent, it.matches(".best")]));
  assert(buttons.length >= moves.length);
  for (const [name, figure, isBest] of buttons) {
    const names = ({ action, slot, to, clue }) => (action === "clue" ? (clue ? name === `c${to}${clue}` : name[0] === "c") : name === `${action === "discard" ? "d" : "p"}${slot}`);
    const { chance, action } = moves.find(names);
    assert(Math.abs(parseFloat(figure) - 100 * chance) < 0.011, `${name} has ${figure}, not ${chance}`);
    const sound = moves.some((it) => it.chance === most && it.action !== "misplay");
    assert.equal(isBest, chance === most && most > 0 && !(sound && action === "misplay"), name);
  }
};

const turnOf = (visit, turn) => visit.at(".says").filter({ hasText: `Turn ${turn}:` }).waitFor();

test("a move on the board leads to the command's odds, in both views, by keyboard alone", async () => {
  const link = game(25, "link");
  const visit = await Visit.open(place(link, "&turn=55"));
  await visit.assertShows(reportOf(["endings", link, "--turn", "55"]));
  await assertOdds(visit, weighed(link, "--turn", "55"));

  await visit.enter(".mover button.slot");
  assert.equal(await visit.at("[data-move]").count(), 2);
  await visit.enter('[data-move^="d"]');
  await turnOf(visit, 56);
  const line = await visit.at(".notes a").getAttribute("href");
  assert.notEqual(line, link);
  await assertOdds(visit, weighed(line, "--turn", "56"));

  assert.match(await visit.saved(), /Tried<\/dt><dd>from turn 55: Alice discards/);

  await visit.tabTo("[name=view]");
  await visit.page.keyboard.press("ArrowRight");
  await visit.at(".mover .back").first().waitFor();
  await assertOdds(visit, weighed(line, "--turn", "56", "--view", "seat"));
  assert.doesNotMatch(await visit.at(".mover").innerHTML(), /[rygbp][1-5]\b(?!")|(Red|Yellow|Green|Blue|Purple) \d/);
  assert.doesNotMatch((await visit.at('[data-move^="p"], [data-move^="d"]').allTextContents()).join(), /\b[rygbp][1-5]/);

  const [board, address] = [await visit.at(".table").innerText(), await visit.shared("Share")];
  await visit.enter("button", "Undo");
  await turnOf(visit, 55);
  await visit.page.keyboard.press("ArrowRight");
  await turnOf(visit, 56);
  assert.equal(await visit.at(".notes").textContent(), "");
  await visit.close();

  const other = await Visit.open(address);
  await other.settled();
  assert.equal(await other.at(".table").innerText(), board);
  await other.close();
});

test("a typed position is played to its end", async () => {
  const visit = await Visit.open(place(ENDING));
  await assertOdds(visit, weighed(ENDING));
  await visit.at('[data-move="p0"]').click();
  await turnOf(visit, 2);
  await assertOdds(visit, weighed("stacks: r5 y5 g5 b5 p2; hands: p4 r1 y1 y1 p3 | p5 g1 g1 b1 b1; deck: r2 p4; tokens: 2; to move: 2"));
  for (let turn = 3; await visit.at("[data-move]").count(); turn++) {
    await visit.at('[data-move^="d"]').first().click();
    await turnOf(visit, turn);
  }
  assert.match(await visit.at(".says").textContent(), /The game is over, with a score of 22/);
  await visit.close();
});

test("clues given on the board count from the next seat, and a guess at unknown cards is owned", async () => {
  const typed = "stacks: 5 5 5 3 4; hands: y1 y1 g1 g1 p5/5 | b4 r1 r1 b1 b5/b5; tokens: 1; deck: p1";
  const visit = await Visit.open(place(typed, "&view=seat&moves=c14"));
  await assertOdds(visit, weighed("stacks: 5 5 5 3 4; hands: y1 y1 g1 g1 p5/5 | b4/4 r1/-4 r1/-4 b1/-4 b5/b5; tokens: 0; deck: p1; to move: 2", "--view", "seat"));
  await visit.close();
  const other = await Visit.open(place(SEATED, "&moves=c14"));
  await other.settled();
  assert.match(await other.at(".notes").textContent(), /xx now lie in one of the ways that fit/);
  await other.close();
});

test("a seed's best line is explored from any turn, an early one as ranges, and the tab keeps it", async () => {
  const visit = await Visit.open("#review?v=1&at=turn-5&text=p3v0s1");
  await visit.settled();
  await visit.button("Explore from here").click();
  await turnOf(visit, 5);
  await visit.settled();
  for (const figure of await visit.at("[data-move] .figure").allTextContents()) assert.match(figure, /% to /);
  await visit.at('[data-move^="c"]').last().click();
  await turnOf(visit, 6);
  for (const name of ["Lab", "Explore"]) {
    await visit.page.getByRole("link", { name, exact: true }).click();
    await visit.page.waitForURL(new RegExp(`#${name.toLowerCase()}`));
  }
  await turnOf(visit, 6);
  await visit.close();
});
