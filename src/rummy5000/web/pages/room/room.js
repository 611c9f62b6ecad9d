// A family room's pages are plain forms. This sends them in place, and keeps the lists fresh.

import { lastName } from "../../shared/settings.js";
import { ask, orComplain } from "../../shared/widgets/ask.js";
import { onSubmit } from "../../shared/widgets/controls.js";
import { copyField } from "../../shared/widgets/copy.js";
import { notificationSwitch } from "../table/slow/notifications.js";

const REFRESH_MS = 5000;

const device = document.querySelector("#this-device");
if (device instanceof HTMLElement) {
  // So that a lobby offers the name that the room knows.
  lastName.set(device.dataset.name ?? "");
  device.append(notificationSwitch());
}

const link = document.querySelector("#room-link");
if (link instanceof HTMLInputElement) {
  document.querySelector("#copy-link")?.addEventListener("click", () => copyField(link));
}

document.querySelector("#open-network")?.addEventListener("click", () =>
  orComplain(async () => {
    await ask("/network/open", { method: "POST" });
    location.reload();
  }),
);

// A refusal is then a toast, and what was typed stays on the page.
for (const form of document.querySelectorAll("form")) {
  if (!("inPlace" in form.dataset)) continue;
  const send = async () =>
    location.assign(await ask(form.action, { body: new FormData(form), as: "address" }));
  onSubmit(form, () => orComplain(send));
}

const live = document.querySelector("[data-live]");
let shown = live?.innerHTML;

async function refresh() {
  if (!live || document.hidden) return;
  let response;
  let text;
  try {
    response = await fetch(location.href);
    text = await response.text();
  } catch {
    return; // the line is down, so what is shown stays until the next try
  }
  if (!response.ok && response.status !== 404) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("[data-live]");
  // Let in, turned down or removed: the page is now another one.
  if (response.redirected || !fresh) return location.reload();
  if (fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  const focused = [...live.querySelectorAll("a")].find((each) => each === document.activeElement);
  live.replaceChildren(...fresh.childNodes);
  [...live.querySelectorAll("a")].find((each) => each.href === focused?.href)?.focus();
}

if (live) {
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);
}
