// A table of scores, with a heading for each row and each column.

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @param {Child[]} headings */
export function columnHeadings(headings) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("thead", {}, h("tr", {}, cells));
}

/** @type {(heading: Child, figures: string[]) => HTMLElement} */
export function figureRow(heading, figures) {
  const cells = figures.map((figure) => h("td", {}, figure));
  return h("tr", {}, h("th", { scope: "row" }, heading), cells);
}

/** @type {(headings: Child[], rows: Child, total?: Child) => HTMLElement} */
export function figureTable(headings, rows, total) {
  const parts = [columnHeadings(headings), h("tbody", {}, rows), total && h("tfoot", {}, total)];
  return h("table", { class: "data-table figures" }, parts);
}
