// Runs one request in the module. `module.rs` is the other side of these calls.

import type { Message, Order } from "../messages.ts";

/** The least time between two reports of progress, in milliseconds. */
const PAUSE = 100;

const send = (message: Message): void => postMessage(message);

const run = async ({ module, request, files }: Order): Promise<void> => {
  const blobs = [new Blob([JSON.stringify(request)]), ...files];
  let [reported, panic] = [0, ""];
  // The buffer is replaced whenever the memory grows, and addresses come signed.
  const bytes = (start: number, length: number) => new Uint8Array((exports.memory as WebAssembly.Memory).buffer, start >>> 0, length);
  const text = (start: number, length: number) => new TextDecoder().decode(bytes(start, length));
  const host = {
    read_file(file: number, offset: number, into: number, most: number): number {
      try {
        const read = new Uint8Array(new FileReaderSync().readAsArrayBuffer(blobs[file].slice(offset, offset + most)));
        bytes(into, most).set(read);
        return read.length;
      } catch {
        return -1;
      }
    },
    send_message(start: number, length: number): void {
      const message = JSON.parse(text(start, length));
      if (message.progress) {
        if (performance.now() < reported + PAUSE) return;
        reported = performance.now();
      }
      // A blob reaches the page without being copied.
      if (message.result) message.result.report = new Blob([message.result.report], { type: "text/html" });
      send(message);
    },
    report_panic(start: number, length: number): void {
      panic = text(start, length);
    },
  };
  const { exports } = await WebAssembly.instantiate(module, { host });
  try {
    (exports.run as () => void)();
  } catch (error) {
    // An allocation that fails traps with no panic.
    throw panic || !(error instanceof WebAssembly.RuntimeError)
      ? new Error(`this is a bug in hanahat: ${panic || error}`)
      : new Error("the job needs more memory than the page allows itself: give it less to do, or use the command");
  }
};

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  run(data)
    .catch((error: Error) => send({ error: { message: error.message } }))
    .finally(() => send({ done: true }));
});
