// A board on which the reader moves, with the odds of each move.

import { drawBoard } from "../../src/report/templates/board.js";
import type { Fields } from "./address.ts";
import { button, element, find, outward, readOptions, writeOptions } from "./dom.ts";
import type { Choice, Message, Odds, Source, Table } from "./messages.ts";
import { Panel } from "./panel.ts";
import type { Screen, Site } from "./screen.ts";

type Board = { look: Parameters<typeof drawBoard>[0]; stacks: number[]; rows: Parameters<typeof drawBoard>[2] };

export class Explore implements Screen {
  readonly #root: HTMLElement;
  readonly #site: Site;
  readonly #panel: Panel;
  readonly #slider: HTMLInputElement;
  #source: Source = { text: "" };
  /** The turn at which the reader left the record, and their moves since. */
  #from = "";
  #line: string[] = [];
  #isSeat = false;
  /** Those of that place, once they have come. */
  #table?: Table;
  #odds?: Odds;
  /** The last turn of the record. */
  #last = 1;
  #picked?: HTMLElement;

  constructor(root: HTMLElement, site: Site) {
    [this.#root, this.#site] = [root, site];
    this.#panel = new Panel(find(root, ".panel"));
    this.#slider = find(root, "[type=range]");
    this.#slider.oninput = () => this.#goTo(this.#slider.valueAsNumber, []);
    find(root, ".back").onclick = () => this.#back();
    find(root, ".on").onclick = () => this.#on();
    find(root, ".share").onclick = () => site.share({ screen: "explore", fields: this.fields });
    for (const radio of root.querySelectorAll<HTMLInputElement>("[name=view]")) {
      radio.onchange = () => {
        this.#isSeat = radio.value === "seat";
        this.#start();
      };
    }
    find(root, "form").onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    find(root, ".table").onkeydown = (event) => {
      const act = { ArrowLeft: () => this.#back(), ArrowRight: () => this.#on(), Escape: () => this.#unpick() }[event.key];
      if (!act || event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      act();
    };
  }

  get fields(): Fields {
    const [{ name, text }, view] = [this.#source, this.#isSeat ? "seat" : ""];
    return { ...readOptions(this.#root), turn: this.#from, moves: this.#line.join("."), view, name: name ?? "", text };
  }

  open(fields: Fields): void {
    const own = this.fields;
    const isShown = Object.keys({ ...own, ...fields }).every((key) => (own[key] ?? "") === (fields[key] ?? ""));
    if (isShown && this.#panel.root.dataset.state !== "stopped") return;
    const { name, text = "", turn = "", moves, view } = fields;
    if (text !== this.#source.text) find(this.#root, ".table").hidden = true;
    [this.#source, this.#from, this.#isSeat] = [{ name: name || undefined, text }, turn, view === "seat"];
    this.#line = moves ? moves.split(".") : [];
    writeOptions(this.#root, fields);
    this.#start();
  }

  /** Its odds are quickly had again, so they take no memory out of sight. */
  leave(): void {
    this.#panel.stop();
  }

  #goTo(from: number, line: string[]): void {
    [this.#from, this.#line] = [String(from), line];
    this.#start();
  }

  #back(): void {
    const from = Number(this.#from);
    if (this.#line.length) this.#goTo(from, this.#line.slice(0, -1));
    else if (from > 1) this.#goTo(from - 1, []);
  }

  #on(): void {
    if (!this.#line.length && Number(this.#from) < this.#last) this.#goTo(Number(this.#from) + 1, []);
  }

  #start(): void {
    this.#table = this.#odds = undefined;
    const options = { ...readOptions(this.#root), turn: this.#from };
    const request = { job: "explore", source: this.#source, line: this.#line, isSeat: this.#isSeat, options } as const;
    this.#panel.start({ request, doing: "Weighing the moves", saveAs: "hanahat-endings.html", hear: (it) => this.#hear(it) });
  }

  #hear({ table, odds, error }: Message): void {
    if (table) {
      [this.#table, this.#from, this.#last] = [table, String(table.from), table.last];
      [this.#line, this.#isSeat] = [table.line.map(([name]) => name), this.#isSeat || table.isSeat];
      this.#draw(table);
      this.#site.record();
    }
    if (odds) {
      this.#odds = odds;
      this.#writeOdds();
    }
    if (error && !this.#table) find(this.#root, ".table").hidden = true;
  }

  #draw(table: Table): void {
    const root = this.#root;
    const fill = (selector: string, ...children: (Node | string)[]) => find(root, selector).replaceChildren(...children);
    const hadFocus = find(root, ".play").contains(document.activeElement);
    find(root, ".table").hidden = false;
    fill("h1", table.title);
    fill(".says", `Turn ${table.turn}: ${table.says}`);
    fill(".counters", ...table.counters.map(([name, value]) => element("span", "", `${name} `, element("b", "", value))));
    Object.assign(this.#slider, { max: table.last, value: table.from, hidden: table.last === 1 });
    find(root, ".back").textContent = table.line.length ? "‹ Undo" : "‹ Back";
    find(root, ".back").ariaDisabled = String(table.turn === 1);
    find(root, ".on").ariaDisabled = String(!table.choices.some((it) => it.isRecorded));
    find<HTMLInputElement>(root, `[name=view][value=${this.#isSeat ? "seat" : "table"}]`).checked = true;

    const { look, stacks, rows } = table.board as Board;
    const cards: [HTMLElement, string][] = [];
    const holder = (seat: number, slot: number): HTMLElement => {
      const own = table.choices.filter((it) => it.seat === seat && (it.slots >> slot) & 1);
      if (!own.length) return element("span", "slot");
      const card = Object.assign(button("", () => this.#pick(card, own)), { className: "slot", ariaPressed: "false" });
      cards.push([card, rows[seat].label]);
      return card;
    };
    fill(".felt", drawBoard(look, stacks, rows, holder));
    for (const [card, name] of cards) card.append(element("span", "unseen", ` ${name}'s ${find(card, ".card").title}`));
    this.#picked = undefined;
    this.#list(table.choices);

    const line = table.line.map(([, words]) => words).join("; ");
    const link = table.link ? [" ", outward("Open on hanab.live", table.link)] : [];
    fill(
      ".notes",
      ...(line ? [element("p", "callout better", `Your line from turn ${table.from}: ${line}.`, ...link)] : []),
      ...table.remarks.map((remark) => element("p", "hint", `Note: ${remark}`)),
    );
    if (hadFocus) find(root, ".says").focus({ preventScroll: true });
  }

  /** Narrows the moves to those of one card. */
  #pick(card: HTMLElement, choices: Choice[]): void {
    const wasPicked = card === this.#picked;
    this.#unpick();
    if (wasPicked) return;
    this.#picked = card;
    card.ariaPressed = "true";
    this.#list(choices);
    find(this.#root, ".moves button").focus();
  }

  #unpick(): void {
    if (!this.#picked) return;
    this.#picked.ariaPressed = "false";
    this.#picked.focus();
    this.#picked = undefined;
    this.#list(this.#table?.choices ?? []);
  }

  #list(choices: Choice[]): void {
    const draw = ({ name, kind, label, isRecorded }: Choice) => {
      // A second click may come before the next table does.
      const move = button("", () => this.#table && this.#goTo(Number(this.#from), [...this.#line, name]));
      move.append(element("span", "unseen", `${kind} `), element("b", "", label), element("span", "figure"));
      if (isRecorded) move.append(element("span", "made", " made"));
      move.dataset.move = name;
      return move;
    };
    const kinds = [...new Set(choices.map((it) => it.kind))].sort((a, b) => Number(b === "Play") - Number(a === "Play"));
    const row = (kind: string) => element("div", "kind", element("span", "who", kind), element("div", "", ...choices.filter((it) => it.kind === kind).map(draw)));
    find(this.#root, ".moves").replaceChildren(...kinds.map(row));
    this.#writeOdds();
  }

  /** The buttons stay, since the reader may be on one. */
  #writeOdds(): void {
    const hint = this.#picked ? "Pick the card again for every move." : this.#table?.choices.length ? "Pick a card or a move." : "";
    find(this.#root, ".of").textContent = this.#odds ? `${this.#odds.of}. ${hint}` : hint;
    for (const move of this.#root.querySelectorAll<HTMLElement>("[data-move]")) {
      const [figure, isBest] = this.#odds?.moves[move.dataset.move ?? ""] ?? ["", false];
      find(move, ".figure").replaceChildren(` ${figure}`, ...(isBest ? [element("span", "unseen", ", best")] : []));
      move.classList.toggle("best", isBest);
    }
  }
}
