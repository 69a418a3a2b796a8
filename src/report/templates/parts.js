// @ts-check
// Brings a report's boards and replays to life, and finds the parts that its addresses name.

import { drawBoard } from "./board.js";
import { Stepper } from "./replay.js";

/** @type {(root: Element) => any} */
const embedded = (root) => JSON.parse(root.querySelector(":scope > script")?.textContent ?? "");

/** @type {WeakMap<Element, Stepper | null>} */
const drawn = new WeakMap();

export class Parts {
  /**
   * @param {HTMLElement} root
   * @param {(stepper: Stepper) => void} onDrawn Hears of each replay once it is drawn.
   */
  constructor(root, onDrawn) {
    this.root = root;
    this.onDrawn = onDrawn;
    root.addEventListener("toggle", () => this.draw(), true);
  }

  /**
   * Each replay, with what the addresses of its turns start with.
   * @returns {[HTMLElement, string][]}
   */
  get replays() {
    const all = /** @type {HTMLElement[]} */ ([...this.root.querySelectorAll(".replay")]);
    return all.map((root, place) => [root, all.length > 1 ? `${root.dataset.address ?? `example-${place + 1}`}-` : ""]);
  }

  /** Draws what is not folded away. A report may fold a hundred games. */
  draw() {
    /** @type {(root: Element) => boolean} */
    const isDue = (root) => !drawn.has(root) && !root.closest("details:not([open])");
    for (const root of [...this.root.querySelectorAll(".still")].filter(isDue)) {
      const { look, stacks, rows } = embedded(root);
      root.append(drawBoard(look, stacks, rows));
      drawn.set(root, null);
    }
    for (const [root, prefix] of this.replays.filter(([it]) => isDue(it))) {
      const stepper = new Stepper(root, embedded(root), prefix);
      drawn.set(root, stepper);
      this.onDrawn(stepper);
    }
  }

  /**
   * Unfolds a part, or a turn such as `#game-3-turn-24`.
   * @param {string} hash
   */
  open(hash) {
    const [, prefix, turn, from] = /^#(.*?)turn-(\d+)(?:-from-(\d+))?$/.exec(hash) ?? [];
    const named = () => [...this.root.querySelectorAll("details")].find((it) => `#${it.id}` === hash && it.id);
    const target = this.replays.find(([, start]) => start === prefix)?.[0] ?? named();
    for (let part = target ?? null; part; part = part.parentElement) {
      if (part instanceof HTMLDetailsElement) part.open = true;
    }
    this.draw();
    if (target) drawn.get(target)?.go(Number(turn), Number(from));
    return target;
  }

  /**
   * The same, and takes the reader there.
   * @param {string} hash
   */
  follow(hash) {
    const target = this.open(hash);
    target?.scrollIntoView({ block: target instanceof HTMLDetailsElement ? "start" : "nearest" });
    (target?.querySelector("summary") ?? target)?.focus({ preventScroll: true });
  }
}
