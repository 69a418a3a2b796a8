// Runs jobs off the page's thread, one at a time.

import type { Message, Order, Request } from "./messages.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module, compiled once. After a failure it is fetched again. */
export const load = (): Promise<WebAssembly.Module> =>
  (compiled ??= WebAssembly.compileStreaming(fetch("hanahat.wasm")).catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));

/** Each job has a worker of its own: ending that cancels it at once, and is the only way to give memory back. */
export class Runner {
  #worker?: Worker;

  get isBusy(): boolean {
    return Boolean(this.#worker);
  }

  /** Ends any job and starts this one. The last message heard is `done`, unless it is stopped. */
  start(request: Request, hear: (message: Message) => void, files: Blob[] = []): void {
    this.stop();
    const worker = new Worker("job.js");
    this.#worker = worker;
    const pass = (message: Message) => {
      if (this.#worker !== worker) return;
      if (message.done) this.stop();
      hear(message);
    };
    const fail = () => {
      pass({ error: { message: "the analyser could not be loaded: check the connection, and try again" } });
      pass({ done: true });
    };
    worker.addEventListener("message", ({ data }) => pass(data));
    worker.addEventListener("error", fail);
    load().then((module) => worker.postMessage({ module, request, files } satisfies Order), fail);
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
