import "./once.js";
import "./taps.js";
import { POCKET } from "./edition.js";
import { backUpSettings } from "./settings-backup.js";
import { languagePicker } from "./widgets/language-picker.js";

if (!POCKET) backUpSettings();
document.querySelector(".site-footer")?.append(languagePicker());
