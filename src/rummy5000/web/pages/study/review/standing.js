// Skill and luck, side by side for every player, and one player's rounds.

import { sum } from "../../../board/cards.js";
import { LEVELS } from "../../../shared/bot-levels.js";
import { fill, h, setAttributes } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { seatChoice } from "../../../shared/widgets/controls.js";
import { signed, t, tn } from "../../../shared/words.js";
import { address, game } from "../game.js";
import { split } from "./verdict.js";

/** @import { Findings } from "../game.js" */

/** Bars are never drawn to a finer scale, so that one slip does not look like a disaster. */
const LEAST_SCALE = 100;

const figures = game.seats.map(() => h("span", { class: "player-figures halves" }));

/** @param {HTMLElement} holder @param {number} chosen @param {(seat: number) => void} onChoose */
export function offerPlayers(holder, chosen, onChoose) {
  const choices = game.seats.map(({ name, bot }, seat) => {
    const level = bot && bot !== name && h("small", {}, LEVELS[bot] ?? bot);
    const who = [avatar(name, seat, Boolean(bot)), h("b", {}, h("bdi", {}, name)), level];
    const choice = seatChoice(seat === chosen, () => onChoose(seat), who, figures[seat]);
    choice.classList.add("player");
    return choice;
  });
  holder.append(...choices);
}

/** @param {Findings[][]} bySeat @param {number} rounds How many each seat will have. */
export function showPlayers(bySeat, rounds) {
  const scale = Math.max(LEAST_SCALE, ...bySeat.map((findings) => sum(findings.map(lostIn))));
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
    const title = findings
      ? tn(
          "Round {round}: {count} point given away",
          "Round {round}: {count} points given away",
          lost,
          { round },
        )
      : t("Round {number}", { number: round });
    const href = address("review", { round, seat });
    setAttributes(link, { href, title, "aria-label": title, "--share": lost / scale });
  }
}

/** @param {Findings[]} findings @param {number} scale */
function skill(findings, scale) {
  if (!findings.length) return gauge("lost", t("Skill"), [0, 0], t("To come"));
  const lost = sum(findings.map(lostIn));
  const decisions = sum(findings.map((each) => each.decisions));
  const sound = sum(findings.map((each) => each.sound));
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
const lostIn = ({ mistakes }) => sum(mistakes.map(({ cost }) => cost));
