import { copyField } from "../../shared/widgets/copy.js";
import { offerLink, onHomeScreen, settled } from "./home-screen.js";

const field = document.querySelector("#private-link");
if (field instanceof HTMLInputElement) {
  document.querySelector("#copy-link")?.addEventListener("click", () => copyField(field));
}

const fromSafari = document.querySelector("#from-safari");
fromSafari?.toggleAttribute("hidden", !onHomeScreen);
fromSafari?.addEventListener("click", offerLink);

document.querySelector("#use-link")?.addEventListener("submit", () => settled.set(true));

// The link's secret stands after the "#". It goes to the server in a form, and leaves the history.
const reading = document.querySelector("#read-link");
if (reading instanceof HTMLFormElement) {
  reading.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  reading.submit();
}
