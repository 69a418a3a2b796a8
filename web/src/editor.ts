// A text box with numbered lines, which shows a mistake at its line.

import { button, element, find } from "./dom.ts";
import type { Failure } from "./messages.ts";

export class Editor {
  readonly #root: HTMLElement;
  readonly #box: HTMLTextAreaElement;
  readonly #numbers: HTMLElement;

  constructor(root: HTMLElement, onEdit: (text: string) => void) {
    this.#root = root;
    this.#box = find(root, "textarea");
    this.#numbers = find(root, ".numbers");
    this.#box.oninput = () => {
      this.#number();
      onEdit(this.#box.value);
    };
    this.#box.onscroll = () => this.#numbers.scrollTo(0, this.#box.scrollTop);
  }

  set text(text: string) {
    if (text !== this.#box.value) this.#box.value = text;
    this.#number();
  }

  /** Shows a mistake, or that there is none. */
  mark(failure?: Failure): void {
    const line = failure?.line;
    this.#box.ariaInvalid = String(Boolean(failure));
    this.#box.style.setProperty("--line", String(line ?? -1));
    const jump = line ? [" ", button(`Go to line ${line}`, () => this.goTo(line))] : [];
    const words = failure ? element("p", "callout", failure.message, ...jump) : element("p", "hint", "The file is well formed. Verify checks its code.");
    find(this.#root, ".mistake").replaceChildren(words);
  }

  goTo(line: number): void {
    const start = this.#box.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#box.setSelectionRange(start, start);
    this.#box.focus();
    const height = parseFloat(getComputedStyle(this.#box).lineHeight);
    this.#box.scrollTo(0, line * height - this.#box.clientHeight / 2);
  }

  #number(): void {
    this.#numbers.textContent = this.#box.value.split("\n").map((_, line) => line + 1).join("\n");
  }
}
