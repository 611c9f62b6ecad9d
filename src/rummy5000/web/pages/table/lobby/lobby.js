// The table before the deal: invite people, take a seat, agree the rules.

import { fill, h } from "../../../shared/dom.js";
import { button, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { languagePicker } from "../../../shared/widgets/language-picker.js";
import { t, tn } from "../../../shared/words.js";
import { actAsHost, whyNoHost } from "../friends/parts.js";
import { ownOptions } from "../slow/options.js";
import { tablePicture } from "./chairs.js";
import { rulesPanel } from "./house-rules.js";
import { invitation } from "./invite.js";
import { nameForm } from "./name-form.js";
import { tableOptions } from "./options.js";
import { MOST_SEATS, seatPanel } from "./seats.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { State, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountLobby(page) {
  /** @type {ReturnType<typeof lobby> | null} */
  let update = null;
  page.subscribe((state) => {
    if (state.phase === "lobby") {
      update ??= lobby(page, state);
      update(state);
    } else if (update) {
      update = null;
      fill(page.slots.lobby);
    }
  });
}

/**
 * @param {TablePage} page
 * @param {State} first
 */
function lobby(page, first) {
  const heading = h("h1");
  const picture = tablePicture(heading);
  const name = nameForm(page);
  const seats = seatPanel(page);
  const rules = rulesPanel(page);
  const options = h("div", { class: "stack" });
  const foot = h("div", { class: "lobby-foot" });
  const drawOptions = redrawer(options);
  const drawFoot = redrawer(foot);
  let atDoor = { count: 0, changes: new AbortController() };

  const invite = panel(t("Invite"), null, invitation(page.id));
  const players = panel(t("Players"), seats.count, seats.content);
  const houseRules = panel(t("Rules"), null, rules.element, h("hr"), options, ownOptions(page));
  // After giving a name, a host's job is to invite, and a guest's is to read the rules.
  const columns = first.you.host
    ? [[name.element, invite], players, houseRules]
    : [[name.element, houseRules], players, invite];
  const logo = h("img", { src: "/static/img/icon.svg", alt: "", width: 30, height: 30 });
  const brand = h("a", { class: "brand", href: "/" }, logo, "5000 Rummy");
  fill(
    page.slots.lobby,
    h(
      "div",
      { class: "lobby" },
      h("header", {}, h("div", { class: "row spread" }, brand, languagePicker()), picture.element),
      h(
        "div",
        { class: "lobby-columns" },
        columns.map((column) => h("div", { class: "stack" }, column)),
      ),
      foot,
    ),
  );

  return (/** @type {State} */ state) => {
    const { you, settings } = state;
    const host = state.seats.find((seat) => seat.host);
    heading.textContent = you.host
      ? t("Your table")
      : !host || host.unnamed
        ? t("Pull up a chair")
        : t("{name}’s table", { name: host.name });
    picture.update(state);
    name.update(state);
    seats.update(state);
    rules.update(state);
    drawOptions([settings, you.host], () => tableOptions(page, state));
    const count = you.host && state.seats.length < MOST_SEATS ? state.watchers : 0;
    if (count !== atDoor.count) {
      atDoor.changes.abort();
      atDoor = { count, changes: new AbortController() };
    }
    const mayHost = you.may_host && whyNoHost(state);
    drawFoot([state.prompt, you.host, mayHost, count], () => nextStep(page, state, atDoor));
  };
}

/**
 * @param {string} title
 * @param {Child} aside
 * @param {...Child} content
 */
function panel(title, aside, ...content) {
  return h(
    "section",
    { class: "panel paper stack", "aria-label": title },
    h("div", { class: "row spread" }, h("h2", {}, title), aside),
    content,
  );
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {{ count: number, changes: AbortController }} atDoor Those who could still take a seat.
 */
function nextStep(page, state, atDoor) {
  const { you, seats, prompt } = state;
  if (you.may_host) return [h("p", {}, whyNoHost(state)), actAsHost(page)];
  if (!you.host) return h("p", { role: "status" }, prompt);

  const warning =
    atDoor.count > 0 &&
    tn(
      "Someone has opened the table, but not joined yet.",
      "{count} people have opened the table, but not joined yet.",
      atDoor.count,
    );
  const deal = async () => {
    const question = {
      title: t("Deal without them?"),
      text: [warning, " ", t("After the deal they can only watch, or take over a bot’s seat.")],
      yes: t("Deal anyway"),
      no: t("Wait"),
      until: atDoor.changes.signal,
    };
    if (!warning || (await confirmDialog(question))) await page.send({ type: "deal" });
  };
  return [
    h("p", { role: "status" }, warning || prompt),
    button(t("Deal"), deal, { class: "button-primary button-large", disabled: seats.length < 2 }),
  ];
}
