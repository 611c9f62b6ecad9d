// Short messages between the people at a table.

import { h } from "../../../shared/dom.js";
import { button, form, SMALL } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t, tn, when } from "../../../shared/words.js";
import { hideButton, mountNotice, notice } from "../friends/parts.js";
import { live, sendQuietly, state } from "../page.js";
import { bookmark } from "./bookmarks.js";

const MAX_MESSAGE = 200;

/** Returns what opens them. */
export function mountMessages() {
  const read = bookmark("messagesRead");
  const input = h("input", {
    "aria-label": t("Your message"),
    placeholder: t("Your message"),
    maxlength: MAX_MESSAGE,
    autocomplete: "off",
    enterkeyhint: "send",
    required: true,
  });

  async function say() {
    const text = input.value;
    const { reason } = await sendQuietly({ type: "say", text });
    if (!reason && input.value === text) input.value = "";
    return reason;
  }

  function open() {
    const list = h("ol", {
      class: "plain-list stack scrolls",
      tabindex: 0,
      "aria-label": t("Messages"),
    });
    const none = t("No messages yet. Only players can read them.");
    new MutationObserver(() => list.scrollTo(0, list.scrollHeight)).observe(list, {
      childList: true,
    });
    live(list, () => {
      markRead();
      const { messages } = state;
      return messages.length > 0 ? messages.map(line) : h("li", { class: "muted" }, none);
    });
    const submit = h("button", { class: "button button-primary" }, t("Send"));
    openDialog(t("Messages"), list, form(say, h("div", { class: "with-button" }, input, submit)));
  }

  function markRead() {
    read.set(state.messages.at(-1)?.n ?? read.get());
    draw();
  }

  const { draw } = mountNotice(() => {
    const { messages, you } = state;
    const unread = messages.filter(
      ({ n, seat }) => n > read.get() && !you.seats.includes(seat ?? -1),
    );
    const last = unread.pop();
    if (!last || input.isConnected) return null;
    const more = tn("{count} more message", "{count} more messages", unread.length);
    const words = [
      h("strong", {}, h("bdi", {}, last.name)),
      h("p", { class: "message-text message-preview", dir: "auto" }, last.text),
      unread.length > 0 && h("p", { class: "muted" }, more),
    ];
    return notice(words, button(t("Open"), open, SMALL), hideButton(markRead));
  });
  return open;
}

/** @param {import("../../../transport/types.js").TableMessage} message */
function line({ name, time, text }) {
  const head = [
    h("strong", {}, h("bdi", {}, name)),
    " ",
    h("time", { class: "small muted" }, when(time)),
  ];
  return h("li", {}, head, h("p", { class: "message-text", dir: "auto" }, text));
}
