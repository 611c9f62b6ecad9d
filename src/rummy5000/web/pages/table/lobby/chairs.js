// The lobby's picture of the table: who sits where, and the chairs that are still free.

import { h } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { t } from "../../../shared/words.js";
import { live, state } from "../page.js";
import { MOST_SEATS } from "./seats.js";

const FEWEST_CHAIRS = 4;

export function tablePicture() {
  const backs = [0, 1, 2].map(() => cardElement(null, { decorative: true }));
  const top = [h("div", { class: "oval-deck" }, backs), live(h("h1"), title)];
  // The list of players says all this to a screen reader.
  const ring = live(h("div", { "aria-hidden": true }), chairs);
  return h("div", { class: "oval" }, h("div", { class: "oval-top column" }, top), ring);
}

function title() {
  const host = state.seats.find((seat) => seat.host);
  if (state.you.host) return t("Your table");
  return !host || host.unnamed ? t("Pull up a chair") : t("{name}’s table", { name: host.name });
}

function chairs() {
  const { seats, you } = state;
  const count = Math.min(MOST_SEATS, Math.max(FEWEST_CHAIRS, seats.length + 1));
  return Array.from({ length: count }, (_, seat) => {
    // Clockwise from your own chair, which is nearest, as it will be in the game.
    const angle = (2 * Math.PI * (seat - (you.seat ?? seats.length))) / count;
    const place = { "--x": -Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) };
    if (!seats[seat]) return h("div", { class: "chair disc chair-free", ...place });
    const { name, bot, away } = seats[seat];
    const look = ["chair disc", away && "chair-away", seat === seats.length - 1 && "chair-newest"];
    return h(
      "div",
      { class: look, ...place },
      avatar(name, seat, bot),
      h("bdi", { class: "clip" }, name),
    );
  });
}
