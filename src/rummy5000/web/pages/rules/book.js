// The rules page prints on one sheet. The editor opens it with #print.

import { find } from "../../shared/dom.js";

find("#print").addEventListener("click", () => print());

if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search);
  // The cards are drawn from a file that arrives after this script.
  addEventListener("load", () => print());
}
