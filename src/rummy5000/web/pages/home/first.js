import { POCKET } from "../../shared/edition.js";
import { LANGUAGE, t } from "../../shared/words.js";

// Two games against the same bots differ in when they began. Only the browser knows the time zone.
const dates = new Intl.DateTimeFormat(LANGUAGE, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
for (const time of document.querySelectorAll("time")) {
  time.textContent = t("Begun {date}", { date: dates.format(new Date(time.dateTime)) });
}

if (!POCKET && "standalone" in navigator && !document.querySelector(".first-games")) {
  import("../device/home-screen.js").then(({ offerLink, onHomeScreen, settled }) => {
    if (onHomeScreen && !settled.get()) offerLink();
  });
}
