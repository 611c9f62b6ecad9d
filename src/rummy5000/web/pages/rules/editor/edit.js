// The editor's own page. Its address follows the fields, so a reload loses nothing.

import { find } from "../../../shared/dom.js";
import { onSite, showAddress } from "../../../shared/edition.js";
import { orComplain } from "../../../shared/widgets/ask.js";
import { Editor } from "./editor.js";

const form = find(".editor");
const { name, rules } = JSON.parse(form.dataset.start ?? "");

const editor = new Editor(form, {
  onuse: ({ links }) => location.assign(onSite(links.play)),
  onchange: ({ links }) => showAddress(links.edit),
});
orComplain(() => editor.open({ name, changes: rules }));
