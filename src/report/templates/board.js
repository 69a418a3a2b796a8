// @ts-check
// Draws a table of cards. What is on it comes ready from board.rs.

/**
 * @typedef {object} Look
 * @property {"newestFirst" | "oldestFirst"} layout
 * @property {[name: string, letter: string][]} suits
 * @property {string[]} faces
 * @property {{name: string, sign: string, colour: boolean}[]} marks
 *
 * @typedef {object} Cards A hand runs from its oldest card.
 * @property {[face: number | null, marks: number, passed: number][]} cards A card with no face is face down.
 * @property {number} [chop]
 * @property {number} [ringed] A mask of slots.
 *
 * @typedef {Cards & {label: string, kind: string, note?: string, room?: number}} Row
 * The kind is "hand", "mover" or "pile". A pile keeps room for so many cards, so that it does not change size.
 */

/** A card's index is its suit plus this for each rank above 1. */
export const SUITS = 6;

const LAYOUTS = {
  newestFirst: "Hands run from the newest card, slot 1, as on hanab.live.",
  oldestFirst: "Hands run from the oldest card, slot 0.",
};

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, className, ...children) => {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
};

/** @type {(name: string) => string} */
const paint = (name) => `suit-${name.toLowerCase().replaceAll(" ", "-")}`;

/** @type {(look: Look, suit: number, text: string) => HTMLElement} */
const drawCard = (look, suit, text) => {
  const [name] = look.suits[suit];
  return Object.assign(element("span", `card shape${suit} ${paint(name)}`, text), { title: name });
};

/** @type {(look: Look, face: number | null) => HTMLElement} */
const drawFace = (look, face) =>
  face === null ? Object.assign(element("span", "card back", "?"), { title: "Unknown" }) : drawCard(look, face % SUITS, look.faces[face]);

/**
 * Each card of a hand, above what it was told.
 * @type {(look: Look, hand: Cards, holder: (slot: number) => HTMLElement) => HTMLElement[]}
 */
const drawHand = (look, hand, holder) => {
  /** @type {(mask: number) => Look["marks"]} */
  const marks = (mask) => look.marks.filter((_, bit) => (mask >> bit) & 1);
  /** @type {(verb: string, mask: number) => string} */
  const list = (verb, mask) => (mask ? `; ${verb} ${marks(mask).map((mark) => mark.name).join(", ")}` : "");
  const slots = hand.cards.map(([face, told, passed], slot) => {
    const card = drawFace(look, face);
    card.classList.toggle("clued", told !== 0);
    card.classList.toggle("ringed", Boolean(((hand.ringed ?? 0) >> slot) & 1));
    card.title += ` ${face === null ? "card" : look.faces[face].slice(1)}${list("told", told)}${list("passed over by", passed)}`;
    const signs = marks(told).map((mark) => element("span", `mark ${mark.colour ? paint(mark.name) : ""}`, mark.sign));
    const place = holder(slot);
    place.append(card, slot === hand.chop ? element("span", "chop", "chop") : element("span", "marks", ...signs));
    return place;
  });
  return look.layout === "newestFirst" ? slots.reverse() : slots;
};

/**
 * `holder` makes the element around each card of a hand.
 * @type {(look: Look, stacks: number[], rows: Row[], holder?: (hand: number, slot: number) => HTMLElement) => HTMLElement}
 */
export const drawBoard = (look, stacks, rows, holder = () => element("span", "slot")) => {
  /** @type {(kind: string, label: string, cards: HTMLElement[], note?: string) => HTMLElement} */
  const drawRow = (kind, label, cards, note = "") => {
    const who = Object.assign(element("span", "who", label), { title: label });
    return element("div", `row ${kind}`, who, element("span", "cards", ...cards), element("span", "note", note));
  };
  const tops = stacks.map((height, suit) => {
    const top = height ? drawFace(look, (height - 1) * SUITS + suit) : drawCard(look, suit, look.suits[suit][1]);
    top.classList.toggle("vacant", !height);
    return top;
  });
  const hands = rows.filter((row) => row.kind !== "pile");
  const slots = Math.max(...hands.map((hand) => hand.cards.length));
  const first = look.layout === "newestFirst" ? 1 : 0;
  const numbers = Array.from({ length: slots }, (_, slot) => element("span", "", String(first + slot)));
  const piles = rows.filter((row) => row.kind === "pile").map(({ label, cards, note, room = 0 }) => {
    const gaps = Array.from({ length: room - cards.length }, () => element("span", "gap"));
    return drawRow("pile", label, [...cards.map(([face]) => drawFace(look, face)), ...gaps], note);
  });
  const hasClues = hands.some((hand) => hand.chop !== undefined || hand.cards.some(([, told]) => told > 1));
  const clues = hasClues ? " A clued card has an orange edge, with its clues below; the chop is the oldest unclued card." : "";
  const hasMarks = hands.some((hand) => hand.cards.some(([, told]) => told % 2 === 1));
  const marks = hasMarks ? " A card with a * is marked: the code takes it as singled out by an earlier clue." : "";
  const suits = look.suits.map(([name, letter]) => element("span", "", element("span", `mark ${paint(name)}`, letter), name));
  const board = element(
    "div",
    "board",
    drawRow("stacks", "Stacks", tops),
    drawRow("numbers", "Slot", numbers),
    ...hands.map((hand, seat) => drawRow(hand.kind, hand.label, drawHand(look, hand, (slot) => holder(seat, slot)), hand.note)),
    ...piles,
    element("p", "suits", ...suits),
    element("p", "legend", `${LAYOUTS[look.layout]}${clues}${marks} Arrows point at the cards in question.`),
  );
  board.style.setProperty("--columns", String(Math.max(stacks.length, look.suits.length, slots, 5)));
  return board;
};
