// @ts-check
// Ties a report that stands alone to the address bar.

import { Parts } from "./parts.js";

/** The timer that writes the turn reached into the address bar. Browsers refuse a rapid series of such writes. */
let pending = 0;
const parts = new Parts(document.body, (stepper) => {
  stepper.root.addEventListener("step", () => {
    clearTimeout(pending);
    pending = setTimeout(() => history.replaceState(null, "", stepper.address), 300);
  });
});

const follow = () => {
  clearTimeout(pending);
  parts.follow(location.hash);
};

addEventListener("hashchange", follow);
// A link to the address already shown changes no hash.
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.href === location.href) follow();
});
follow();
