// A job's progress, its error, and its result as the report's own HTML.

import { Parts } from "../../src/report/templates/parts.js";
import type { Stepper } from "../../src/report/templates/replay.js";
import { download, element, find, outward } from "./dom.ts";
import type { Failure, Message, Request, Result } from "./messages.ts";
import { Runner } from "./runner.ts";

/** How long the page may be busy before it looks for input, in milliseconds. */
const SLICE = 15;

export interface Job {
  request: Request;
  files?: Blob[];
  /** Such as "Reviewing", and the name under which its report is saved. */
  doing: string;
  saveAs: string;
  /** Whether the page scrolls to its first result. */
  comesIntoView?: boolean;
  hear?: (message: Message) => void;
}

interface Hooks {
  /** Adds to a replay once it is drawn. */
  adorn?: (stepper: Stepper) => void;
  /** Hears that the reader has gone to another turn. */
  onStep?: () => void;
}

/** A game that is known only by its number has to be fetched by the reader: the site lets no other page read it. */
const exportAdvice = ({ message }: Failure): HTMLElement[] => {
  const [address] = /https:\/\/hanab\.live\/export\/\d+(?= to a file)/.exec(message) ?? [];
  const steps = address && [
    element("li", "", outward("Open the game's export", address), "."),
    element("li", "", "Select all of its text, and copy it."),
    element("li", "", "Paste it into the box above."),
  ];
  return steps ? [element("ol", "", ...steps)] : [];
};

export class Panel {
  /** The turn that the reader is at, such as `turn-24`. */
  at = "";
  readonly root: HTMLElement;
  readonly #runner = new Runner();
  readonly #parts: Parts;
  readonly #body: HTMLElement;
  #job?: Job;
  #result?: Result;
  #isDrawing = false;
  /** Whether the reader has yet to be taken to `at`. */
  #isDue = false;
  /** The elements of each piece of HTML on show. One that comes again keeps them, and so its state. */
  #pieces = new Map<string, Element[]>();

  constructor(root: HTMLElement, { adorn, onStep }: Hooks = {}) {
    this.root = root;
    root.append(find<HTMLTemplateElement>(document, "#panel").content.cloneNode(true));
    find(root, ".tools").prepend(...root.querySelectorAll(":scope > :is(a, button)"));
    this.#body = find(root, ".report");
    this.#parts = new Parts(this.#body, (stepper) => {
      adorn?.(stepper);
      stepper.root.addEventListener("step", () => {
        this.at = stepper.address.slice(1);
        onStep?.();
      });
    });
    this.#body.addEventListener("click", (event) => {
      const link = (event.target as Element).closest("a");
      const href = link?.getAttribute("href");
      if (link && !href?.startsWith("#")) link.target = "_blank";
      if (!href?.startsWith("#")) return;
      event.preventDefault();
      this.#parts.follow(href);
    });
    find(root, ".stop").onclick = () => this.stop();
    find(root, ".save").onclick = () => this.#result && download(this.#result.report, this.#job?.saveAs ?? "");
    find(root, ".print").onclick = () => print();
  }

  get isBusy(): boolean {
    return this.#runner.isBusy;
  }

  /** Starts a job in place of whatever is shown. Its result opens `at` a turn. */
  start(job: Job, at = ""): void {
    this.clear();
    [this.#job, this.at, this.#isDue] = [job, at, Boolean(at)];
    this.#runner.start(job.request, (message) => this.#hear(job, message), job.files);
    this.#setState("working", `${job.doing}…`);
  }

  stop(): void {
    if (!this.isBusy) return;
    this.#runner.stop();
    this.#setState("stopped", this.#result ? "Stopped. What is shown is partial." : "Stopped.");
  }

  clear(): void {
    this.#runner.stop();
    for (const part of [".failure", ".warnings", ".count"]) find(this.root, part).replaceChildren();
    find(this.root, "progress").removeAttribute("value");
    this.#show(undefined);
    this.#setState("", "");
  }

  /** Shows a message in place of a result. */
  refuse(failure: Failure): void {
    find(this.root, ".failure").replaceChildren(element("p", "", failure.message), ...exportAdvice(failure));
    this.#setState("failed", "");
  }

  goTo(at: string): void {
    if (at && at !== this.at) this.#parts.follow(`#${at}`);
  }

  #setState(state: string, words: string): void {
    const [stop, status] = [find(this.root, ".stop"), find(this.root, ".status")];
    if (document.activeElement === stop) status.focus();
    this.root.dataset.state = state;
    status.textContent = words;
  }

  #hear(job: Job, message: Message): void {
    const { progress, result, warning, error, done } = message;
    if (progress) {
      const [count, total] = [progress.done, progress.total].map((it) => it?.toLocaleString("en"));
      find(this.root, ".count").textContent = `${count}${total ? ` of ${total}` : ""} ${progress.unit}`;
      const bar = find<HTMLProgressElement>(this.root, "progress");
      if (progress.total) bar.value = progress.done / progress.total;
      else bar.removeAttribute("value");
    }
    if (result) this.#show(result);
    if (warning) find(this.root, ".warnings").append(element("p", "callout", warning));
    if (error) this.refuse(error);
    if (done && this.root.dataset.state === "working") this.#setState("done", "Done.");
    job.hear?.(message);
  }

  #show(result: Result | undefined): void {
    this.#result = result;
    find(this.root, ".save").hidden = !result;
    find(this.root, ".print").hidden = !result?.body.isSheet;
    if (!result) {
      this.#pieces.clear();
      this.#body.replaceChildren();
    }
    if (!this.#isDrawing) void this.#drawLatest();
  }

  /** Results that come while one is drawn are passed over for the latest. */
  async #drawLatest(): Promise<void> {
    this.#isDrawing = true;
    this.#body.ariaBusy = "true";
    for (let drawn: Result | undefined; this.#result && this.#result !== drawn; ) {
      drawn = this.#result;
      const pieces = await this.#parse(drawn.body.parts);
      if (this.#result === drawn) await this.#put(pieces, drawn.body.isSheet);
    }
    this.#isDrawing = false;
    this.#body.ariaBusy = "false";
  }

  async #parse(parts: string[]): Promise<[string, Element[]][]> {
    const [old, pieces] = [new Map(this.#pieces), [] as [string, Element[]][]];
    let deadline = 0;
    for (const html of parts) {
      if (performance.now() > deadline) {
        await new Promise((resume) => setTimeout(resume));
        deadline = performance.now() + SLICE;
      }
      // The library's templates have escaped every word of it.
      const parse = () => [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
      pieces.push([html, old.get(html) ?? parse()]);
      old.delete(html);
    }
    return pieces;
  }

  async #put(pieces: [string, Element[]][], isSheet: boolean): Promise<void> {
    const focused = this.#body.contains(document.activeElement) && (document.activeElement as HTMLElement);
    const isFirst = !this.#pieces.size;
    this.#pieces = new Map(pieces);
    this.#body.classList.toggle("sheet", isSheet);
    this.#body.replaceChildren(...pieces.flatMap(([, elements]) => elements));
    if (isFirst) {
      // The first layout is slow, so the text gets its own before the boards are drawn.
      this.#body.getBoundingClientRect();
      await new Promise((resume) => setTimeout(resume));
    }
    const place = this.#parts.open(`#${this.at}`);
    if (isFirst && this.#job?.comesIntoView) this.root.scrollIntoView();
    if (this.#isDue && place) this.#parts.follow(`#${this.at}`);
    else if (focused) (focused.isConnected ? focused : (place ?? this.#parts.replays[0]?.[0]))?.focus({ preventScroll: true });
    this.#isDue &&= !place;
  }
}
