// Runs the tasks of a WebAssembly module, and compares each result with the command's.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [module, command] = process.argv.slice(2);
// It is given no imports, so it can ask nothing of its host.
const { exports } = (await WebAssembly.instantiate(readFileSync(module), {})).instance;
const start = exports.run() >>> 0;
const bytes = new Uint8Array(exports.memory.buffer, start);

// Intervals go through exp and ln, whose last digits differ between platforms.
const rounded = (_, value) => (Number.isInteger(value) || typeof value !== "number" ? value : Number(value.toPrecision(8)));
const cases = JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))), rounded);
assert(Array.isArray(cases), cases);
for (const [line, input, result] of cases) {
  const { stdout } = spawnSync("bash", ["-c", `"$0" ${line} --format json`, command], { input });
  assert.deepEqual(result, JSON.parse(stdout, rounded), line);
}
console.log(`${cases.length} tasks give in WebAssembly what the command gives`);
