// The cut and the check of the deck. Against bots both stay in the menu, unless the check fails.

import { h } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { fold } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { menuFolds } from "../menu.js";
import { cutByHandBox, mountCut } from "./cut.js";
import { mountProof, verdictButton } from "./proof.js";

await loadStyles("pages/table/friends/friends");

export function mount() {
  mountCut();
  mountProof();
  menuFolds.push(() =>
    fold(t("Fair deal"), h("div", { class: "proof" }, cutByHandBox(), verdictButton())),
  );
}
