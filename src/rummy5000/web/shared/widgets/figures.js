// A table of scores, with a heading for each row and each column.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @param {Child[]} headings */
export const columnHeadings = (headings) =>
  h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((heading) => h("th", { scope: "col" }, heading)),
    ),
  );

/** @type {(heading: Child, figures: string[]) => HTMLElement} */
export const figureRow = (heading, figures) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, heading),
    figures.map((figure) => h("td", {}, figure)),
  );
