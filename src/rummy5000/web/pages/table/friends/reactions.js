import { group, h } from "../../../shared/dom.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t } from "../../../shared/words.js";
import { board, listen, send, state, subscribe } from "../page.js";

/** @type {Record<string, string>} */
const REACTIONS = {
  "👍": t("Thumbs up"),
  "👏": t("Well played"),
  "😂": t("Laughing"),
  "😮": t("Surprised"),
  "😢": t("Sad"),
  "🎉": t("Hooray"),
};
const SHOWN_MS = 3500;

export function mountReactions() {
  const choices = Object.entries(REACTIONS).map(([emoji, words]) =>
    button(emoji, () => react(emoji), { class: "button-quiet button-icon", "aria-label": words }),
  );
  const tray = group(t("Reactions"), { class: "reaction-tray paper", hidden: true }, choices);
  const opener = iconButton("smile", t("React"), () => show(Boolean(tray.hidden)), {
    "aria-expanded": false,
  });
  const spoken = h("p", { class: "visually-hidden", "aria-live": "polite" });
  const element = h("div", { class: "reactions" }, opener, tray, spoken);
  board.slots.bar.append(element);

  /** @param {boolean} open */
  function show(open) {
    if (!open && tray.contains(document.activeElement)) opener.focus();
    tray.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
  }

  /** @param {string} emoji */
  function react(emoji) {
    show(false);
    return send({ type: "react", emoji });
  }

  element.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
  document.addEventListener("pointerdown", (event) => {
    if (!event.composedPath().includes(element)) show(false);
  });
  subscribe(() => {
    opener.hidden = state.you.seat === null;
  });

  listen("reaction", ({ seat, emoji }) => {
    if (state.phase === "lobby") return;
    const { name } = state.seats[seat];
    // The score screen covers the players' plates.
    if (state.phase === "result" || state.phase === "over") return toast(`${name}: ${emoji}`);

    spoken.textContent = `${name}: ${REACTIONS[emoji] ?? emoji}`;
    const plate = board.seats.plate(seat).extras;
    const bubble = h("span", { class: "reaction disc", "aria-hidden": true }, emoji);
    plate.querySelector(".reaction")?.remove();
    plate.append(bubble);
    setTimeout(() => bubble.remove(), SHOWN_MS);
  });
}
