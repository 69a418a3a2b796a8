// The one box, and the review or the best score of what it holds.

import type { Stepper } from "../../src/report/templates/replay.js";
import { type Fields, fits } from "./address.ts";
import { button, find, readOptions, writeOptions } from "./dom.ts";
import { EXAMPLES, GAME } from "./examples.ts";
import { type Chosen, chosen } from "./files.ts";
import type { Message, Options, Source } from "./messages.ts";
import { Panel } from "./panel.ts";
import type { Screen, Site } from "./screen.ts";

const sourceFields = ({ name, text }: Source): Fields => ({ name: name ?? "", text });

export class Review implements Screen {
  /** The number of jobs so far. */
  started = 0;
  readonly #root: HTMLElement;
  readonly #site: Site;
  readonly #box: HTMLTextAreaElement;
  readonly #panel: Panel;
  /** They stand in for the box until that is next changed. */
  #files: Chosen[] = [];
  /** What is on show, if an address can hold it, and the options that it was read with. */
  #source?: Source;
  #options: Options = {};
  /** Each game of it. */
  #games: Source[] = [];

  constructor(root: HTMLElement, site: Site, take: (files: Promise<Chosen[]>) => void) {
    [this.#root, this.#site] = [root, site];
    this.#box = find(root, "textarea");
    this.#panel = new Panel(find(root, ".panel"), { adorn: (it) => this.#adorn(it), onStep: () => site.record() });
    const form = find<HTMLFormElement>(root, "form");
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#box.value = GAME;
    // What is pasted over an example replaces it.
    const selectExample = () => Object.values(EXAMPLES).includes(this.#box.value) && this.#box.select();
    this.#box.onfocus = this.#box.onclick = selectExample;
    this.#box.oninput = () => {
      this.#files = [];
      find(root, ".sample").hidden = true;
    };
    this.#box.onpaste = () => {
      const isWhole = this.#box.selectionEnd - this.#box.selectionStart === this.#box.value.length;
      if (isWhole) setTimeout(() => form.requestSubmit());
    };
    this.#box.onkeydown = ({ key, ctrlKey, metaKey }) => void (key === "Enter" && (ctrlKey || metaKey) && form.requestSubmit());
    for (const [name, text] of Object.entries(EXAMPLES)) {
      const show = () => {
        [this.#box.value, this.#files] = [text, []];
        this.#submit();
      };
      find(root, ".examples").append(button(name, show));
    }
    for (const input of root.querySelectorAll<HTMLInputElement>("[type=file]")) input.onchange = () => take(chosen(input));
    find(root, ".share").onclick = () => site.share({ screen: "review", fields: this.fields });
  }

  get fields(): Fields {
    return this.#source ? { ...this.#options, at: this.#panel.at, ...sourceFields(this.#source) } : {};
  }

  /** The game and turn that the reader is at, or what the box holds. */
  get turn(): Fields {
    const [, game = "1", turn = ""] = /^(?:game-(\d+)-)?turn-(?:\d+-from-)?(\d+)$/.exec(this.#panel.at) ?? [];
    const source = this.#games[Number(game) - 1] ?? { text: this.#box.value.trim() || GAME };
    return { ...readOptions(this.#root), turn, ...sourceFields(source) };
  }

  open({ name, text, at = "", ...options }: Fields): void {
    if (!text) return;
    const isShown = text === this.#source?.text && JSON.stringify(options) === JSON.stringify(this.#options);
    if (isShown) return this.#panel.goTo(at);
    this.#box.value = text;
    writeOptions(this.#root, options);
    this.#start({ name: name || undefined, text }, [], at);
  }

  /** Reviews files, in place of the box. */
  read(files: Chosen[]): void {
    this.#start({ text: "" }, files);
  }

  refuse(message: string): void {
    this.#setSource(undefined);
    this.#panel.clear();
    this.#panel.refuse({ message });
  }

  #submit(): void {
    this.#start({ text: this.#files.length ? "" : this.#box.value }, this.#files);
    this.#site.record(true);
  }

  #start(source: Source, files: Chosen[], at = ""): void {
    const [options, paths] = [readOptions(this.#root), files.map(([path]) => path)];
    this.started++;
    [this.#files, this.#games, this.#options] = [files, [], options];
    this.#setSource(files.length || !fits(source.text) ? undefined : source);
    if (files.length && Object.values(EXAMPLES).includes(this.#box.value)) this.#box.value = "";
    find(this.#root, ".sample").hidden = find(this.#root, ".explore").hidden = true;
    find(this.#root, ".chosen").textContent = paths.length > 1 ? `${paths.length} files` : (paths[0] ?? "");
    const job = { doing: "Reviewing", saveAs: "hanahat-review.html", hear: (it: Message) => this.#hear(it) };
    this.#panel.start({ ...job, comesIntoView: true, request: { job: "review", source, files: paths, options }, files: files.map(([, file]) => file) }, at);
  }

  #setSource(source: Source | undefined): void {
    this.#source = source;
    find(this.#root, ".share").hidden = !source;
  }

  #hear({ game, explore, result, done }: Message): void {
    if (game) this.#games.push(game);
    if (explore) {
      this.#panel.clear();
      // Back would otherwise come straight here again.
      this.#setSource(undefined);
      this.#site.record();
      this.#site.go({ screen: "explore", fields: { ...this.#options, ...sourceFields(explore) } });
    }
    if (result || done) find(this.#root, ".explore").hidden = this.#games.length !== 1;
    if (done && this.#files.length && this.#games.length === 1) {
      this.#setSource(this.#games[0]);
      this.#site.record();
    }
  }

  #adorn(stepper: Stepper): void {
    // A game that stands for a reason has no number, and only its link.
    const link = stepper.root.querySelector<HTMLAnchorElement>("header a")?.href;
    const number = stepper.prefix ? /^game-(\d+)/.exec(stepper.prefix)?.[1] : "1";
    const source = number ? this.#games[Number(number) - 1] : link && { text: link };
    if (!source) return;
    const fields = { ...this.#options, ...sourceFields(source) };
    const turn = () => String(stepper.branch?.turn ?? stepper.at + 1);
    const at = () => stepper.address.slice(1 + stepper.prefix.length);
    find(stepper.root, ".keys").before(
      button("Explore from here", () => this.#site.go({ screen: "explore", fields: { turn: turn(), ...fields } })),
      button("Link to this turn", () => this.#site.share({ screen: "review", fields: { at: at(), ...fields } })),
    );
  }
}
