// The page beside the command, on games of ../shared.

import { after, test } from "node:test";
import { join } from "node:path";
import { REAL_GAMES, Visit, browser, reportOf } from "./site.mjs";

const GAMES = [
  "2p-no-variant-p2v0s1",
  "2p-no-variant-p2v0s10",
  "2p-omni-ones-white-6-suits-98745",
  "3p-no-variant-2906",
  "3p-no-variant-p3v0s12",
  "3p-orange-3-suits-1885550",
  "3p-rainbow-ones-pink-5-suits-12346",
  "4p-no-variant-2065891",
  "4p-no-variant-p4v0s12",
  "5p-black-5-suits-2019",
  "5p-no-variant-p5v0s12",
  "6p-no-variant-p6v0s1",
];

after(() => browser.close());

for (const name of GAMES) {
  test(`${name} gets the command's report`, async () => {
    const visit = await Visit.open();
    await visit.at("[type=file]").first().setInputFiles(join(REAL_GAMES, `${name}.json`));
    await visit.assertShows(reportOf(["review", `${name}.json`], REAL_GAMES));
    await visit.close();
  });
}
