// The table before the deal: invite people, take a seat, agree the rules.

import { fill, h } from "../../../shared/dom.js";
import { button, fold } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { languagePicker } from "../../../shared/widgets/language-picker.js";
import { t, tn } from "../../../shared/words.js";
import { cutByHandBox } from "../fair-deal/cut.js";
import { actAsHost, whyNoHost } from "../friends/parts.js";
import { live, send, slots, state, subscribe } from "../page.js";
import { ownOptions } from "../slow/options.js";
import { tablePicture } from "./chairs.js";
import { rulesPanel } from "./house-rules.js";
import { invitation } from "./invite.js";
import { nameForm } from "./name-form.js";
import { mainOptions, rareOptions } from "./options.js";
import { firstDealer, headCount, MOST_SEATS, seatPanel } from "./seats.js";

/** @import { Child } from "../../../shared/dom.js" */

/** Those who could still take a seat. A question about them goes when their number changes. */
let atDoor = { count: 0, changes: new AbortController() };

export function mountLobby() {
  if (state.phase !== "lobby") return;
  subscribe(() => {
    if (state.phase !== "lobby") return fill(slots.lobby);
    const count = state.you.host && state.seats.length < MOST_SEATS ? state.watchers : 0;
    if (count === atDoor.count) return;
    atDoor.changes.abort();
    atDoor = { count, changes: new AbortController() };
  });

  const invite = panel(t("Invite"), null, invitation());
  const taken = live(h("span", { class: "small muted" }), headCount);
  const players = panel(t("Players"), taken, seatPanel());
  const rare = stack(() => [rareOptions(), firstDealer(), cutByHandBox()]);
  const options = [stack(mainOptions), ownOptions(), fold(t("More"), rare)];
  const rules = panel(t("Rules"), null, rulesPanel(), h("hr"), options);
  // After giving a name, a host's job is to invite, and a guest's is to read the rules.
  const [first, last] = state.you.host ? [invite, rules] : [rules, invite];
  const columns = [[nameForm(), first], players, last].map((panels) =>
    h("div", { class: "stack" }, panels),
  );
  const logo = h("img", { src: "/static/img/icon.svg", alt: "", width: 30, height: 30 });
  const brand = h("a", { class: "brand", href: "/" }, logo, "5000 Rummy");
  const lobby = [
    h("header", {}, h("div", { class: "row spread" }, brand, languagePicker()), tablePicture()),
    h("div", { class: "lobby-columns grid snug above-bar" }, columns),
    live(h("div", { class: "lobby-foot bottom-bar line" }), nextStep),
  ];
  fill(slots.lobby, h("div", { class: "lobby" }, lobby));
}

/** @param {() => Child} build */
const stack = (build) => live(h("div", { class: "stack" }), build);

/** @type {(title: string, aside: Child, ...content: Child[]) => HTMLElement} */
function panel(title, aside, ...content) {
  const head = h("div", { class: "row spread" }, h("h2", { class: "large" }, title), aside);
  return h("section", { class: "panel paper stack", "aria-label": title }, head, content);
}

const warning = () =>
  atDoor.count > 0 &&
  tn(
    "Someone has opened the table, but not joined yet.",
    "{count} people have opened the table, but not joined yet.",
    atDoor.count,
  );

function nextStep() {
  const { you, seats, prompt } = state;
  if (you.may_host) return [h("p", {}, whyNoHost()), actAsHost()];
  const look = { class: "button-primary button-large", disabled: seats.length < 2 };
  return [
    h("p", { role: "status" }, warning() || prompt),
    you.host && button(t("Deal"), deal, look),
  ];
}

async function deal() {
  const question = {
    title: t("Deal without them?"),
    text: [warning(), " ", t("After the deal they can only watch, or take over a bot’s seat.")],
    yes: t("Deal anyway"),
    no: t("Wait"),
    until: atDoor.changes.signal,
  };
  if (!warning() || (await confirmDialog(question))) await send({ type: "deal" });
}
