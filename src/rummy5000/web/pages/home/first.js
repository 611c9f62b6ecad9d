import { POCKET } from "../../shared/edition.js";
import { t, when } from "../../shared/words.js";

// Two games against the same bots differ in when they began. Only the browser knows the time zone.
for (const time of document.querySelectorAll("time")) {
  time.textContent = t("Begun {date}", { date: when(new Date(time.dateTime)) });
}

if (!POCKET && "standalone" in navigator && !document.querySelector(".first-games")) {
  import("../device/home-screen.js").then(({ offerLink, onHomeScreen, settled }) => {
    if (onHomeScreen && !settled.get()) offerLink();
  });
}
