// Inputs that several tests use.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, command } from "./site.mjs";

export const ENDING = "stacks: r5 y5 g5 b4 p2; hands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1; deck: p3 r2 p4; tokens: 1";
export const SEATED = "stacks: 5 5 5 3 4; hands: xx xx xx xx p5/5 | b4 x x x b5/b5; tokens: 1; deck: xx; unseen: y1 y1 g1 g1 p1";

/** A game of Aww, which loses points in the ways that people do. */
export const game = (number, form = "json") =>
  command(`export --play aww --variant standard --players 3 --seed 1 --game ${number} --as ${form}`.split(" ")).stdout.trim();

export const shipped = (name) => readFileSync(join(ROOT, "examples/codes", name), "utf8");
