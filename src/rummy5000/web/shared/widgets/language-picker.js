import { h, icon } from "../dom.js";
import { LANGUAGE, t } from "../words.js";

// The server reads this cookie, and renews it with each page.
const COOKIE = "rummy5000-language";
const YEAR_SECONDS = 365 * 24 * 3600;

/** Choosing a language loads the page again, in that language. */
export function languagePicker() {
  /** @type {Record<string, string>} Each language's own name, by its code. */
  const names = JSON.parse(document.documentElement.dataset.languages ?? "{}");
  const select = h(
    "select",
    { "aria-label": t("Language"), autocomplete: "off", onchange: () => choose(select.value) },
    Object.entries(names).map(([code, name]) =>
      h("option", { value: code, lang: code, translate: "no", selected: code === LANGUAGE }, name),
    ),
  );
  return h("label", { class: "language-picker" }, icon("globe"), select);
}

/** @param {string} code */
function choose(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, and Safari 18.4
  document.cookie = `${COOKIE}=${code}; Max-Age=${YEAR_SECONDS}; Path=/; SameSite=Lax`;
  // A language in the address would overrule the choice.
  const address = new URL(location.href);
  if (address.searchParams.has("lang")) {
    address.searchParams.delete("lang");
    history.replaceState(history.state, "", address);
  }
  location.reload();
}
