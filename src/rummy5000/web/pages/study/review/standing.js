// Skill and luck, side by side for every player, and one player's rounds.

import { signed } from "../../../board/cards.js";
import { LEVELS } from "../../../shared/bot-levels.js";
import { fill, h } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { t, tn } from "../../../shared/words.js";
import { address, game } from "../game.js";
import { split } from "./verdict.js";

/** @import { Findings } from "../game.js" */

/** Bars are never drawn to a finer scale, so that one slip does not look like a disaster. */
const LEAST_SCALE = 100;

const figures = game.seats.map(() => h("span", { class: "player-figures halves" }));

/** @param {HTMLElement} holder @param {number} chosen @param {(seat: number) => void} onChoose */
export function offerPlayers(holder, chosen, onChoose) {
  const choices = game.seats.map(({ name, bot }, seat) => {
    const radio = { type: "radio", name: "seat", checked: seat === chosen };
    return h(
      "label",
      { class: "choice player" },
      h("input", { ...radio, onchange: () => onChoose(seat) }),
      avatar(name, seat, Boolean(bot)),
      h("b", {}, h("bdi", {}, name)),
      bot && bot !== name && h("small", {}, LEVELS[bot] ?? bot),
      figures[seat],
    );
  });
  holder.append(...choices);
}

/** @param {Findings[][]} bySeat @param {number} rounds How many each seat will have. */
export function showPlayers(bySeat, rounds) {
  const scale = Math.max(LEAST_SCALE, ...bySeat.map((findings) => total(findings, lostIn)));
  const lucks = bySeat.map((findings) => Math.abs(split(findings).cards));
  const luckScale = Math.max(LEAST_SCALE * Math.sqrt(rounds) * 3, ...lucks);
  bySeat.forEach((findings, seat) => {
    figures[seat].classList.toggle("muted", findings.length < rounds);
    fill(figures[seat], skill(findings, scale), luck(findings, luckScale));
  });
}

/**
 * @param {HTMLElement} list
 * @param {Map<number, Findings>} found
 * @param {number} seat
 */
export function roundBars(list, found, seat) {
  const scale = Math.max(LEAST_SCALE, ...[...found.values()].map(lostIn));
  for (let round = 1; round <= game.rounds; round += 1) {
    if (list.children.length < round) list.append(h("li", {}, h("a", {}, h("i"), round)));
    const link = /** @type {HTMLAnchorElement} */ (list.children[round - 1].firstElementChild);
    const findings = found.get(round);
    const lost = findings ? lostIn(findings) : 0;
    link.href = onSite(address("review", { round, seat }));
    link.title = findings
      ? tn(
          "Round {round}: {count} point given away",
          "Round {round}: {count} points given away",
          lost,
          { round },
        )
      : t("Round {number}", { number: round });
    link.ariaLabel = link.title;
    link.style.setProperty("--share", String(lost / scale));
  }
}

/** @param {Findings[]} findings @param {number} scale */
function skill(findings, scale) {
  if (!findings.length) return gauge("lost", t("Skill"), [0, 0], t("To come"));
  const lost = total(findings, lostIn);
  const decisions = total(findings, (each) => each.decisions);
  const sound = total(findings, (each) => each.sound);
  return gauge(
    "lost",
    t("{points} given away", { points: lost }),
    [0, lost / scale],
    tn("{sound} of {count} decision sound", "{sound} of {count} decisions sound", decisions, {
      sound,
    }),
  );
}

/** @param {Findings[]} findings @param {number} scale */
function luck(findings, scale) {
  if (!findings.length) return gauge("luck", t("Luck"), [0.5, 0.5], t("To come"));
  const { cards, play } = split(findings);
  const point = 0.5 + cards / scale / 2;
  return gauge(
    "luck",
    t("{points} from the cards", { points: signed(cards) }),
    [Math.min(0.5, point), Math.max(0.5, point)],
    t("{points} from everyone’s play", { points: signed(play) }),
  );
}

/** @param {string} kind @param {string} title @param {number[]} bar @param {string} detail */
function gauge(kind, title, [from, to], detail) {
  const track = h("span", { class: "gauge-track" }, h("i", { "--from": from, "--to": to }));
  return h(
    "span",
    { class: `gauge grid close small gauge-${kind}` },
    h("b", {}, title),
    track,
    h("small", {}, detail),
  );
}

/** @param {Findings} findings */
const lostIn = ({ mistakes }) => total(mistakes, ({ cost }) => cost);

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} amount
 */
const total = (items, amount) => items.reduce((sum, item) => sum + amount(item), 0);
