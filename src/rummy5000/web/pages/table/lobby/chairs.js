// The lobby's picture of the table: who sits where, and the chairs that are still free.

import { h } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { redrawer } from "../../../shared/widgets/controls.js";
import { MOST_SEATS } from "./seats.js";

/** @import { State } from "../../../transport/types.js" */

const FEWEST_CHAIRS = 4;

/** @param {HTMLElement} heading Lies in the middle of the table. */
export function tablePicture(heading) {
  // The list of players says all this to a screen reader.
  const ring = h("div", { "aria-hidden": true });
  const draw = redrawer(ring);
  const backs = [0, 1, 2].map(() => cardElement(null, { decorative: true }));
  /** @type {Set<string> | undefined} */
  let seated;

  return {
    element: h(
      "div",
      { class: "oval" },
      h("div", { class: "oval-top" }, h("div", { class: "oval-deck" }, backs), heading),
      ring,
    ),
    /** @param {State} state */
    update({ seats, you }) {
      const count = Math.min(MOST_SEATS, Math.max(FEWEST_CHAIRS, seats.length + 1));
      draw([seats, you.seat], () =>
        Array.from({ length: count }, (_, seat) => {
          // Clockwise from your own chair, which is nearest, as it will be in the game.
          const angle = (2 * Math.PI * (seat - (you.seat ?? seats.length))) / count;
          const place = { "--x": -Math.sin(angle).toFixed(3), "--y": Math.cos(angle).toFixed(3) };
          const player = seats.at(seat);
          if (!player) return h("div", { class: "chair chair-free", ...place });
          const arriving = seated !== undefined && !seated.has(player.name);
          return h(
            "div",
            { class: ["chair", player.away && "chair-away", arriving && "chair-new"], ...place },
            avatar(player.name, seat, player.bot !== null),
            h("bdi", {}, player.name),
          );
        }),
      );
      seated = new Set(seats.map(({ name }) => name));
    },
  };
}
