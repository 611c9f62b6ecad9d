import { copyField } from "../../shared/widgets/copy.js";

const field = document.querySelector("#private-link");
if (field instanceof HTMLInputElement) {
  document.querySelector("#copy-link")?.addEventListener("click", () => copyField(field));
}
