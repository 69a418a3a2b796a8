// @ts-check
// Brings a page's boards and replays to life, and follows its addresses.

import { drawBoard } from "./board.js";
import { Stepper } from "./replay.js";

/** @type {(selector: string) => [HTMLElement, any][]} */
const embedded = (selector) =>
  [...document.querySelectorAll(`${selector} > script`)].map((data) => [
    /** @type {HTMLElement} */ (data.parentElement),
    JSON.parse(data.textContent ?? ""),
  ]);

for (const [root, { look, stacks, rows }] of embedded(".still")) root.append(drawBoard(look, stacks, rows));

const steppers = embedded(".replay").map(
  ([root, game], place, all) => new Stepper(root, game, all.length > 1 ? `${game.address ?? `example-${place + 1}`}-` : ""),
);

/** The timer that writes the turn reached into the address bar. Browsers refuse a rapid series of such writes. */
let pending = 0;
for (const stepper of steppers) {
  stepper.root.addEventListener("step", () => {
    clearTimeout(pending);
    pending = setTimeout(() => history.replaceState(null, "", stepper.address), 300);
  });
}

/** @param {string} hash A part of the page, or a turn such as `#game-3-turn-24`. */
const follow = (hash) => {
  clearTimeout(pending);
  const [, prefix, turn, from] = /^#(.*?)turn-(\d+)(?:-from-(\d+))?$/.exec(hash) ?? [];
  const stepper = steppers.find((it) => it.prefix === prefix);
  stepper?.go(Number(turn), Number(from));
  const target = stepper?.root ?? document.getElementById(hash.slice(1));
  for (let part = target; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement) part.open = true;
  }
  target?.scrollIntoView();
  stepper?.root.focus({ preventScroll: true });
};

addEventListener("hashchange", () => follow(location.hash));
// A link to the address already shown changes no hash.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.href === location.href) follow(location.hash);
});
follow(location.hash);
