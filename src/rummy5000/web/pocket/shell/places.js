/** Where index.html is, with a final slash. */
export const SITE = new URL("../../../..", import.meta.url).href;
/** What the pages' addresses start with. The host has only their files: Python writes the pages. */
export const PAGES = `${SITE}app`;
