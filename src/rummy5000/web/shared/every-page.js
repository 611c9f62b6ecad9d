import "./taps.js";
import { backUpSettings } from "./settings-backup.js";
import { languagePicker } from "./widgets/language-picker.js";

backUpSettings();
document.querySelector(".site-footer")?.append(languagePicker());
