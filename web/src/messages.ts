// What the page asks of the module and hears back. `src/browser` declares the same.

/** A game or position as text. One from a file has its name. */
export interface Source {
  name?: string | null;
  text: string;
}

export interface CodeFile {
  name: string;
  text: string;
}

/** What was typed for each of the command's flags. */
export type Options = Record<string, string>;

export type Request = { options: Options } & (
  | { job: "review"; source: Source; files: string[] }
  | { job: "explore"; source: Source; line: string[]; isSeat: boolean }
  | { job: "lab"; action: string; file: CodeFile; other?: CodeFile }
);

/** What a worker is started with. */
export interface Order {
  module: WebAssembly.Module;
  request: Request;
  files: Blob[];
}

export interface Result {
  body: { parts: string[]; isSheet: boolean };
  report: Blob;
}

export interface Choice {
  name: string;
  kind: string;
  label: string;
  seat: number;
  slots: number;
  isRecorded: boolean;
}

export interface Table {
  title: string;
  turn: number;
  from: number;
  last: number;
  line: [name: string, words: string][];
  says: string;
  counters: [name: string, value: string][];
  board: unknown;
  isSeat: boolean;
  choices: Choice[];
  remarks: string[];
  link: string | null;
}

export interface Odds {
  of: string;
  moves: Record<string, [figure: string, isBest: boolean]>;
}

export interface Failure {
  message: string;
  /** The line of the code file. */
  line?: number | null;
}

/** A message has one of these. */
export interface Message {
  progress?: { unit: string; done: number; total: number | null };
  /** All that is known so far. It replaces the last. */
  result?: Result;
  warning?: string;
  error?: Failure;
  /** The next game of a review. */
  game?: Source;
  /** A position that has odds and no best score. */
  explore?: Source;
  table?: Table;
  odds?: Odds;
  /** The code file is well formed. */
  sound?: true;
  done?: true;
}
