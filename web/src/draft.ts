// A convention file with its edits, which the browser's storage keeps.

import { SHIPPED } from "./shipped.ts";

const PREFIX = "hanahat.file.";
const FORMAT = 1;

interface Stored {
  format: number;
  /** Absent while it is the original, which a later release may correct. */
  text?: string;
  /** The text as it was opened, unless the file is shipped. */
  original?: string;
  /** The last two texts that were run or put aside, the later last. */
  versions: string[];
}

/** A browser may refuse its storage. What was written since the page opened is then kept here. */
const unstored = new Map<string, Stored>();

const attempt = <T>(act: () => T): T | undefined => {
  try {
    return act();
  } catch {
    return undefined;
  }
};

const load = (name: string): Stored | undefined => {
  const stored = unstored.get(name) ?? attempt<Stored | null>(() => JSON.parse(localStorage.getItem(PREFIX + name) ?? "null"));
  return stored?.format === FORMAT ? stored : undefined;
};

/** The shipped files, and then the reader's own. */
export const names = (): string[] => {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const own = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...SHIPPED.keys(), ...[...own, ...unstored.keys()].sort()])];
};

/** It reads the storage each time, so two tabs see the same. */
export class Draft {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  /** The draft of a text from outside. It takes a new name rather than replace another. */
  static adopt(name: string, given: string): Draft {
    const [text, taken] = [given.replace(/\r\n?/g, "\n"), names()];
    const stem = name.replace(/\.toml$/i, "").replace(/[^\p{L}\p{N}._ -]/gu, "-").slice(0, 60) || "shared";
    for (let number = 1; ; number++) {
      const draft = new Draft(number > 1 ? `${stem}-${number}.toml` : `${stem}.toml`);
      if (!taken.includes(draft.name)) draft.#store({ original: text, versions: SHIPPED.has(name) ? [SHIPPED.get(name) ?? ""] : [] });
      if (draft.text === text) return draft;
    }
  }

  get isShipped(): boolean {
    return SHIPPED.has(this.name);
  }

  /** Whether its edits will be there after a reload. */
  get isKept(): boolean {
    return !unstored.has(this.name);
  }

  get original(): string {
    return SHIPPED.get(this.name) ?? load(this.name)?.original ?? "";
  }

  get text(): string {
    return load(this.name)?.text ?? this.original;
  }

  set text(text: string) {
    this.#store({ text: text === this.original ? undefined : text });
  }

  /** The latest other text that was run or put aside, or else the original. */
  get lastVersion(): string | undefined {
    const { text } = this;
    return [this.original, ...(load(this.name)?.versions ?? [])].findLast((it) => it !== text);
  }

  /** Makes a text the latest version. */
  keep(text: string): void {
    this.#store({ versions: [...(load(this.name)?.versions ?? []).filter((it) => it !== text), text].slice(-2) });
  }

  remove(): void {
    unstored.delete(this.name);
    attempt(() => localStorage.removeItem(PREFIX + this.name));
  }

  #store(change: Partial<Stored>): void {
    const stored = { format: FORMAT, versions: [], ...load(this.name), ...change };
    unstored.set(this.name, stored);
    attempt(() => {
      localStorage.setItem(PREFIX + this.name, JSON.stringify(stored));
      unstored.delete(this.name);
    });
  }
}
