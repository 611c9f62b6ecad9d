// Short messages between the people at a table.

import { h } from "../../../shared/dom.js";
import { button, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { LANGUAGE, t, tn } from "../../../shared/words.js";
import { notice, PLAIN } from "../friends/parts.js";
import { bookmark } from "./bookmarks.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const MAX_MESSAGE = 200;
const WHEN = new Intl.DateTimeFormat(LANGUAGE, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * Returns what opens them.
 * @param {TablePage} page
 */
export function mountMessages(page) {
  const read = bookmark("messagesRead", page.id);
  const list = h("ol", { class: "plain-list messages", tabindex: 0, "aria-label": t("Messages") });
  const input = h("input", {
    "aria-label": t("Your message"),
    placeholder: t("Your message"),
    maxlength: MAX_MESSAGE,
    autocomplete: "off",
    enterkeyhint: "send",
    required: true,
  });
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });
  const sendButton = h("button", { class: "button button-primary" }, t("Send"));
  const form = h("form", { class: "message-form", onsubmit: send }, input, sendButton);
  const news = h("div", { class: "friends-notices", "aria-live": "polite" });
  const drawList = redrawer(list);
  const drawNews = redrawer(news);
  page.slots.notices.append(news);
  let sending = false;

  /** @param {Event} event */
  async function send(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const text = input.value;
    const answer = await page.send({ type: "say", text }, { quiet: true });
    sending = false;
    problem.textContent = answer.reason ?? "";
    problem.hidden = answer.type !== "refused";
    if (problem.hidden && input.value === text) input.value = "";
  }

  function open() {
    openDialog(t("Messages"), list, form, problem);
    list.scrollTop = list.scrollHeight;
    markRead();
  }

  function markRead() {
    const state = page.state();
    const last = state?.messages.at(-1);
    if (last) read.set(last.n);
    drawNews(null, () => null);
  }

  /** @param {State} state */
  function show({ messages, you }) {
    drawList(messages, () => {
      requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
      const none = h("li", { class: "muted" }, t("No messages yet. Only players can read them."));
      return messages.length ? messages.map(line) : none;
    });
    if (list.isConnected) return markRead();
    const unread = messages.filter(
      ({ n, seat }) => n > read.get() && !you.seats.includes(seat ?? -1),
    );
    const last = unread.at(-1);
    const earlier = unread.length - 1;
    drawNews(
      last ?? null,
      () =>
        last &&
        notice(
          [
            h("strong", {}, h("bdi", {}, last.name)),
            h("p", { class: "message-text message-preview", dir: "auto" }, last.text),
            earlier > 0 &&
              h(
                "p",
                { class: "muted" },
                tn("{count} more message", "{count} more messages", earlier),
              ),
          ],
          button(t("Open"), open, PLAIN),
          iconButton("close", t("Hide this"), markRead),
        ),
    );
  }

  page.subscribe(show);
  return open;
}

/** @param {State["messages"][number]} message */
function line({ name, time, text }) {
  return h(
    "li",
    {},
    h("strong", {}, h("bdi", {}, name)),
    " ",
    h("time", { class: "small muted" }, WHEN.format(time)),
    h("p", { class: "message-text", dir: "auto" }, text),
  );
}
