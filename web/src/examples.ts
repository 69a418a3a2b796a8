// What the box offers to try.

/** `hanahat export --play aww --variant standard --players 3 --seed 1 --game 53 --as link` */
export const GAME = "https://hanab.live/replay-json/315igrnppolyxnvdusad-qbkpqvigkmsjuwmclhkt-acwfxfuahrefb,03wcag-lcpdaqao1cobasadxdam-odlbapaubibtbbbrgcbc-b1gcbxbhlcb0a5xcb2ak-lba8ajkba6b7alkcaBlc-beaFgcpdbHazbfa9awb4-aylcbAaO,0,,2";

export const EXAMPLES: Record<string, string> = {
  "a game": GAME,
  "a seed": "p3v0s1",
  "an ending": "stacks: r5 y5 g5 b4 p2\nhands: b5 p4 r1 y1 y1 | p5 g1 g1 b1 b1\ntokens: 1\ndeck: p3 r2 p4",
};
