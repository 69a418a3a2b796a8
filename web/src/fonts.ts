// The first use of each size and weight of type may wait for the system. A report needs a dozen at once, which froze the page.

/** Uses each size that the styles name, one at a time, while there is nothing to draw yet. */
export const warmFonts = async (): Promise<void> => {
  const rules = [...document.styleSheets].flatMap((sheet) => Array.from(sheet.cssRules));
  const sizes = new Set(rules.map((rule) => (rule instanceof CSSStyleRule ? rule.style.fontSize : "")));
  const probe = Object.assign(document.createElement("span"), { className: "unseen", ariaHidden: "true", textContent: "a" });
  document.body.append(probe);
  for (const fontSize of sizes) {
    for (const fontWeight of ["400", "600", "700"]) {
      await new Promise((resume) => setTimeout(resume));
      Object.assign(probe.style, { fontSize, fontWeight });
      probe.getBoundingClientRect();
    }
  }
  probe.remove();
};
