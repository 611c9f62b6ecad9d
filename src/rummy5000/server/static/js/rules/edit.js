// The editor's own page. Its address follows the fields, so a reload loses nothing.

import { orComplain } from "../lib/ask.js";
import { find } from "../lib/dom.js";
import { Editor } from "./editor.js";

const form = find(".editor");
const { name, rules } = JSON.parse(form.dataset.start ?? "");

const editor = new Editor(form, {
  onuse: ({ links }) => location.assign(links.play),
  onchange: ({ links }) => history.replaceState(null, "", links.edit),
});
orComplain(() => editor.open({ name, changes: rules }));
