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
