// The convention lab: a file to edit, and the command's jobs on it.

import type { Stepper } from "../../src/report/templates/replay.js";
import type { Fields } from "./address.ts";
import { button, download, find, readOptions, writeOptions } from "./dom.ts";
import { Draft, names } from "./draft.ts";
import { Editor } from "./editor.ts";
import { type Chosen, chosen } from "./files.ts";
import type { CodeFile, Message } from "./messages.ts";
import { Panel } from "./panel.ts";
import { Runner } from "./runner.ts";
import type { Screen, Site } from "./screen.ts";

const FIRST = "first-try.toml";
/** The pause in typing after which the file is checked, in milliseconds. */
const PAUSE = 250;
/** The library's own limit, which is lower, gives the command's message. This one keeps the editor quick. */
const MAX_BYTES = 1 << 17;

const DOING: Record<string, string> = {
  verify: "Verifying",
  play: "Playing",
  causes: "Measuring the causes",
  compare: "Playing both versions",
  sheet: "Writing the sheet",
};

export class Lab implements Screen {
  readonly #root: HTMLElement;
  readonly #site: Site;
  readonly #panel: Panel;
  readonly #editor: Editor;
  readonly #list: HTMLSelectElement;
  readonly #checker = new Runner();
  #draft = new Draft("");
  /** The text that the result on show is of. */
  #ran?: string;
  #pending = 0;

  constructor(root: HTMLElement, site: Site) {
    [this.#root, this.#site] = [root, site];
    this.#panel = new Panel(find(root, ".panel"), { adorn: (it) => this.#adorn(it) });
    this.#editor = new Editor(find(root, ".editor"), (text) => {
      this.#draft.text = text;
      this.#changed();
    });
    this.#list = find(root, ".files");
    this.#list.onchange = () => this.#choose(new Draft(this.#list.value));
    for (const action of root.querySelectorAll<HTMLElement>("[data-action]")) action.onclick = () => this.#run(action.dataset.action ?? "");
    const picker = find<HTMLInputElement>(root, "[type=file]");
    picker.onchange = async () => this.read(await chosen(picker));
    find(root, ".restore").onclick = () => this.#replace(this.#draft.lastVersion);
    find(root, ".reset").onclick = () => this.#replace(this.#draft.original);
    find(root, ".download").onclick = () => download(new Blob([this.#draft.text], { type: "application/toml" }), this.#draft.name);
    find(root, ".share").onclick = () => site.share({ screen: "lab", fields: { ...this.fields, text: this.#draft.text } });
    find(root, ".remove").onclick = () => {
      if (!confirm(`Remove ${this.#draft.name} from this browser?`)) return;
      this.#draft.remove();
      this.#choose(new Draft(FIRST));
    };
    addEventListener("storage", () => this.#draft.name && this.#show());
  }

  get fields(): Fields {
    return { ...readOptions(this.#root), file: this.#draft.name };
  }

  open({ file = "", text, ...options }: Fields): void {
    if (file) writeOptions(this.#root, options);
    if (text) return this.#adopt(file, text);
    const name = names().includes(file) ? file : this.#draft.name || FIRST;
    if (name !== this.#draft.name) this.#choose(new Draft(name));
    if (file && name !== file) this.#panel.refuse({ message: `${file} is not in this browser: ask for the address that "Share" gives` });
  }

  async read(files: Chosen[]): Promise<void> {
    for (const [path, file] of files) this.#adopt(path, await file.slice(0, MAX_BYTES + 1).text());
  }

  #adopt(name: string, text: string): void {
    if (text.length <= MAX_BYTES) return this.#choose(Draft.adopt(name, text));
    this.open({});
    this.#panel.clear();
    this.#panel.refuse({ message: `${name}: the file is far larger than a convention file may be` });
  }

  #choose(draft: Draft): void {
    [this.#draft, this.#ran] = [draft, undefined];
    this.#panel.clear();
    this.#show();
    this.#site.record();
  }

  #show(): void {
    this.#list.replaceChildren(...names().map((name) => new Option(name, name, false, name === this.#draft.name)));
    this.#editor.text = this.#draft.text;
    this.#changed();
  }

  /** What was there becomes the last version, so nothing is lost. */
  #replace(text: string | undefined): void {
    if (text === undefined || text === this.#draft.text) return;
    this.#draft.keep(this.#draft.text);
    this.#draft.text = text;
    this.#show();
  }

  #changed(): void {
    const [draft, root] = [this.#draft, this.#root];
    const { name, text } = draft;
    find(root, ".restore").ariaDisabled = String(draft.lastVersion === undefined);
    find(root, ".reset").ariaDisabled = String(text === draft.original);
    find(root, ".remove").hidden = draft.isShipped;
    find(root, ".unkept").hidden = draft.isKept;
    find(root, ".stale").hidden = (this.#ran ?? text) === text;
    clearTimeout(this.#pending);
    this.#checker.stop();
    const mark = ({ sound, error }: Message) => (sound || error) && this.#editor.mark(error);
    this.#pending = setTimeout(() => this.#checker.start({ job: "lab", action: "check", file: { name, text }, options: {} }, mark), PAUSE);
  }

  /** The version to compare with, under a name of its own. */
  #other(): CodeFile | undefined {
    const [draft, which] = [this.#draft, find<HTMLSelectElement>(this.#root, ".against").value];
    const text = which === "last" ? draft.lastVersion : draft.original;
    return text === undefined || text === draft.text ? undefined : { name: draft.name.replace(/\.toml$/, `-${which}.toml`), text };
  }

  #run(action: string): void {
    const draft = this.#draft;
    const [{ name, text }, other] = [draft, action === "compare" ? this.#other() : undefined];
    const hear = ({ result, error }: Message) => {
      if (result) draft.keep(text);
      if (result) this.#changed();
      if (error?.line) this.#editor.goTo(error.line);
    };
    this.#ran = text;
    find(this.#root, ".stale").hidden = true;
    if (action === "compare" && !other) {
      this.#ran = undefined;
      this.#panel.clear();
      this.#panel.refuse({ message: "there is no other version to compare with: edit the file first" });
    } else {
      const request = { job: "lab", action, file: { name, text }, other, options: readOptions(this.#root) } as const;
      // Beside the editor it is in view already.
      const comesIntoView = this.#panel.root.offsetLeft === this.#root.offsetLeft;
      this.#panel.start({ request, hear, comesIntoView, doing: DOING[action], saveAs: `hanahat-${name.replace(/\.toml$/, "")}-${action}.html` });
    }
    this.#panel.root.scrollIntoView({ block: "nearest" });
    this.#site.record();
  }

  #adorn(stepper: Stepper): void {
    const text = stepper.root.querySelector<HTMLAnchorElement>("header a")?.href;
    const explore = (text: string) => this.#site.go({ screen: "explore", fields: { turn: String(stepper.branch?.turn ?? stepper.at + 1), text } });
    if (text) find(stepper.root, ".keys").before(button("Explore from here", () => explore(text)));
  }
}
