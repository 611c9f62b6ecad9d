// The editor's own page. Its address follows the fields, so a reload loses nothing.

import { find } from "../lib/dom.js";
import { attempt, Editor } from "./editor.js";

const form = find(".editor");
const { name, rules } = JSON.parse(form.dataset.start ?? "");

const editor = new Editor(form, {
  onuse: ({ links }) => location.assign(links.play),
  onchange: ({ links }) => history.replaceState(null, "", links.edit),
});
attempt(() => editor.open({ name, changes: rules }));
