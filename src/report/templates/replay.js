// @ts-check
// Steps through the games of a report. The frames come ready from replay.rs; this only draws them.

import { SUITS, drawBoard, element } from "./board.js";

/**
 * @typedef {object} Frame A position and, unless the line ends there, the move made from it.
 * @property {import("./board.js").Cards[]} hands
 * @property {number[]} stacks
 * @property {number} tokens
 * @property {number} strikes
 * @property {number} deck
 * @property {number} mover
 * @property {string} [says]
 * @property {string} [rule]
 * @property {number} [discard]
 *
 * @typedef {{turn: number, best: number, note: string, better: Frame[]}} Drop
 *
 * @typedef {object} Game
 * @property {string[]} names
 * @property {string | null} address
 * @property {import("./board.js").Look} look
 * @property {Record<string, string>} rules
 * @property {number[]} undrawn
 * @property {number} max
 * @property {number} best
 * @property {Frame[]} frames
 * @property {Drop[]} drops
 * @property {number | null} focus
 */

const PLOT_HEIGHT = 96;

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
const shape = (tag, attributes, ...children) => {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
};

/** @type {(frame: Frame) => number} */
const played = (frame) => frame.stacks.reduce((sum, height) => sum + height, 0);

/**
 * The stacks, hands, discards and deck at the last of these frames.
 * @type {(game: Game, frames: Frame[]) => HTMLElement}
 */
const board = (game, frames) => {
  const frame = frames[frames.length - 1];
  /** @type {(label: string, faces: number[], room: number) => import("./board.js").Row} */
  const pile = (label, faces, room) => ({ label, kind: "pile", cards: faces.map((face) => [face, 0, 0]), room });
  /** @type {(line: Frame[]) => number[]} */
  const discards = (line) => line.flatMap((earlier) => earlier.discard ?? []);
  return drawBoard(game.look, frame.stacks, [
    ...frame.hands.map((hand, seat) => ({
      ...hand,
      label: game.names[seat],
      kind: frame.says && seat === frame.mover ? "mover" : "hand",
    })),
    pile("Discards", discards(frames.slice(0, -1)).sort((a, b) => (a % SUITS) - (b % SUITS) || a - b), discards(game.frames).length),
    pile("Deck", game.undrawn.slice(game.undrawn.length - frame.deck), game.undrawn.length),
  ]);
};

/** @type {(frame: Frame) => string} */
const sentence = (frame) => `${frame.says ?? ""}${frame.rule ? ` (${frame.rule})` : ""}`;

/** One game's controls and the place that they have reached. */
export class Stepper {
  /** The index of the frame shown: the number of moves made. */
  at = 0;
  /**
   * The losing move whose better line is being followed.
   * @type {Drop | undefined}
   */
  branch;

  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {string} prefix What the addresses of its turns start with.
   */
  constructor(root, game, prefix) {
    this.root = root;
    this.prefix = prefix;
    const frames = [...game.frames, ...game.drops.flatMap((drop) => drop.better)];
    this.longest = frames.map(sentence).reduce((a, b) => (b.length > a.length ? b : a), "25 of 25 cards played");
    this.notes = element("div", "notes");
    this.notes.setAttribute("aria-live", "polite");
    this.game = game;
    this.plot = element("div", "plot");
    this.story = element("div", "story");
    this.story.setAttribute("aria-live", "polite");
    this.board = element("div", "");
    this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Turn" });
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.plot.addEventListener("click", (event) => {
      const { left, width } = this.plot.getBoundingClientRect();
      this.show(Math.round(((event.clientX - left) / width) * (this.line.length - 1)));
    });

    /** @type {[key: string, text: string, label: string, act: () => void][]} */
    const actions = [
      ["Home", "«", "First turn", () => this.show(0)],
      ["ArrowLeft", "‹", "Previous turn", () => this.show(this.at - 1)],
      ["ArrowRight", "›", "Next turn", () => this.show(this.at + 1)],
      ["End", "»", "End of the game", () => this.show(Infinity)],
      ["l", "Losing move", "Losing move", () => this.nextDrop()],
      ["b", "Better line", "Better line", () => this.toggleBranch()],
    ];
    const buttons = actions.map(([, text, label, act]) =>
      Object.assign(element("button", "", text), { ariaLabel: label, onclick: act }),
    );
    this.losingButton = buttons[4];
    this.betterButton = buttons[5];
    root.addEventListener("keydown", (event) => {
      const action = actions.find(([key]) => key.toLowerCase() === event.key.toLowerCase());
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action[3]();
    });

    const key = [["", "best reachable score"], ["played", "cards played"], ["losing", "losing move"]];
    root.append(
      this.plot,
      this.slider,
      element("p", "key", ...key.flatMap(([className, text]) => [element("span", className, text), " "])),
      element("div", "controls", ...buttons, element("span", "keys", "Keys: ← → Home End L B")),
      this.story,
      this.board,
      this.notes,
    );
    this.show((game.focus ?? 1) - 1);
  }

  /** The address of the turn shown. */
  get address() {
    return `#${this.prefix}turn-${this.at + 1}${this.branch ? `-from-${this.branch.turn}` : ""}`;
  }

  /**
   * Shows a turn of the game as played, or of the better line from the turn `from`.
   * @param {number} turn
   * @param {number} from
   */
  go(turn, from) {
    this.branch = this.game.drops.find((drop) => drop.turn === from && drop.better.length);
    this.show(turn - 1);
  }

  /** The frames from the deal to the end of the line being followed. */
  get line() {
    const { frames } = this.game;
    return this.branch ? [...frames.slice(0, this.branch.turn - 1), ...this.branch.better] : frames;
  }

  /** The losing move about to be made in the game as played. */
  get drop() {
    return this.branch ? undefined : this.game.drops.find((drop) => drop.turn === this.at + 1);
  }

  /**
   * The best score after this many moves of the game as played.
   * @param {number} moves
   */
  best(moves) {
    return this.game.drops.findLast((drop) => drop.turn <= moves)?.best ?? this.game.best;
  }

  /** Goes to the move that the game was chosen for, and from there to each other loss in turn. */
  nextDrop() {
    const { drops, focus } = this.game;
    const later = drops.find((drop) => drop.turn > this.at + 1) ?? drops[0];
    const turn = this.branch?.turn ?? (this.drop ? null : focus) ?? later?.turn;
    this.branch = undefined;
    if (turn) this.show(turn - 1);
  }

  toggleBranch() {
    const drop = this.branch ?? this.drop;
    if (!drop?.better.length) return;
    this.branch = this.branch ? undefined : drop;
    this.show(drop.turn - 1);
  }

  /** @param {number} at */
  show(at) {
    const { line } = this;
    this.at = Math.max(0, Math.min(at, line.length - 1));
    if (this.branch && this.at < this.branch.turn - 1) {
      this.branch = undefined;
      this.show(this.at);
      return;
    }
    const { branch, drop } = this;
    const frame = line[this.at];
    const best = this.best(branch ? branch.turn - 1 : this.at);
    const link = Object.assign(element("a", "", frame.says ? `Turn ${this.at + 1}` : "End"), { href: this.address });
    const words = frame.says ? sentence(frame) : `${played(frame)} of ${this.game.max} cards played`;
    const counters = Object.entries({ Best: best, Tokens: frame.tokens, Strikes: frame.strikes, Deck: frame.deck });
    this.story.replaceChildren(
      element("div", "telling", element("p", drop ? "says losing" : "says", link, `: ${words}`), element("p", "longest", `Turn 00: ${this.longest}`)),
      element("p", "counters", ...counters.map(([name, value]) => element("span", "", `${name} `, element("b", "", String(value))))),
    );
    this.notes.replaceChildren();
    if (drop) this.notes.append(element("p", "callout", drop.note));
    if (frame.rule && Object.hasOwn(this.game.rules, frame.rule)) {
      this.notes.append(element("p", "rule-about", element("b", "", frame.rule), `: ${this.game.rules[frame.rule]}`));
    }
    if (branch) {
      const score = played(line[line.length - 1]);
      const text = `The better line from turn ${branch.turn} scores ${score}, with every card known.`;
      this.notes.append(element("p", "callout better", text));
    }
    this.board.replaceChildren(board(this.game, line.slice(0, this.at + 1)));
    this.plot.replaceChildren(this.draw());
    Object.assign(this.slider, { max: line.length - 1, value: this.at });
    this.losingButton.ariaDisabled = String(!this.game.drops.length);
    this.betterButton.ariaDisabled = String(!(branch ?? drop)?.better.length);
    this.betterButton.ariaPressed = String(Boolean(branch));
    this.root.dispatchEvent(new Event("step"));
  }

  /** The best score closing in on the cards played. */
  draw() {
    const { game, line, branch } = this;
    const last = Math.max(1, line.length - 1);
    /** @type {(moves: number) => string} */
    const x = (moves) => `${(100 * Math.min(moves, last)) / last}%`;
    /** @type {(score: number) => number} */
    const y = (score) => 6 + (PLOT_HEIGHT - 10) * (1 - score / game.max);
    /** @type {(className: string, score: (moves: number) => number) => SVGElement} */
    const path = (className, score) =>
      shape("path", { class: className, d: `M${line.map((_, moves) => `${moves} ${y(score(moves))}`).join("L")}` });
    const drops = game.drops.filter((drop) => !branch || drop.turn < branch.turn);
    return shape(
      "svg",
      { class: "chart", width: "100%", height: PLOT_HEIGHT, "aria-hidden": "true" },
      ...[0, game.max].flatMap((score) => [
        shape("rect", { class: "rule", width: "100%", height: 1, y: y(score) }),
        shape("text", { class: "tick end", x: -8, y: y(score) + 4 }, String(score)),
      ]),
      shape(
        "svg",
        { viewBox: `0 0 ${last} ${PLOT_HEIGHT}`, preserveAspectRatio: "none", height: PLOT_HEIGHT },
        path("played-line", (moves) => played(line[moves])),
        path(branch ? "better-line" : "best-line", (moves) => this.best(Math.min(moves, (branch?.turn ?? Infinity) - 1))),
      ),
      shape("line", { class: "cursor", x1: x(this.at), x2: x(this.at), y1: 0, y2: PLOT_HEIGHT }),
      ...drops.map((drop) => shape("circle", { class: "bad", r: 4.5, cx: x(drop.turn - 1), cy: y(this.best(drop.turn - 1)) })),
    );
  }
}
