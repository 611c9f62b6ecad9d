import { languagePicker } from "./widgets/language-picker.js";

document.querySelector(".site-footer")?.append(languagePicker());
