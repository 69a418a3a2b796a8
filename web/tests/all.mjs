// Every test that needs only the checkout, in one browser.

import { after } from "node:test";
import { browser } from "./site.mjs";

after(() => browser.close());
await Promise.all(["./review.mjs", "./explore.mjs", "./lab.mjs", "./hosting.mjs"].map((file) => import(file)));
