// Small helpers for the page's elements.

import type { Options } from "./messages.ts";

export { element } from "../../src/report/templates/board.js";

export const find = <T extends HTMLElement = HTMLElement>(root: ParentNode, selector: string): T => {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
};

export const button = (label: string, onclick: () => void): HTMLButtonElement =>
  Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });

/** A link to hanab.live, in a tab of its own so that the work here stays. */
export const outward = (label: string, href: string): HTMLAnchorElement =>
  Object.assign(document.createElement("a"), { textContent: label, href, target: "_blank", rel: "noreferrer" });

export const download = (content: Blob, name: string): void => {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};

const fields = (root: ParentNode) => [...root.querySelectorAll<HTMLInputElement | HTMLSelectElement>(".options [name]")];

/** The fields that stand for flags, and are filled in. */
export const readOptions = (root: ParentNode): Options =>
  Object.fromEntries(fields(root).flatMap(({ name, value }) => (value.trim() ? [[name, value.trim()]] : [])));

/** Fills those in, and unfolds any that has a value. */
export const writeOptions = (root: ParentNode, options: Options): void => {
  for (const field of fields(root)) {
    field.value = options[field.name] ?? "";
    if (field.value && field.type !== "hidden") field.closest("details")?.setAttribute("open", "");
  }
};
