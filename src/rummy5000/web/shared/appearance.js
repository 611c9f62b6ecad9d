// A classic script that runs before the first paint, so a dark page never flashes white.
// It mirrors the look settings of settings.js onto <html>, where the style sheets read them.
{
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {string} name */
  const stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`rummy5000.${name}`) ?? "null");
    } catch {
      return null;
    }
  };

  const apply = () => {
    const theme = stored("theme");
    const dark = theme === "dark" || (theme !== "light" && prefersDark.matches);
    root.dataset.theme = dark ? "dark" : "light";
    root.toggleAttribute("data-four-colour", stored("fourColour") === true);
    root.toggleAttribute("data-large-cards", stored("largeCards") === true);
  };

  apply();
  prefersDark.addEventListener("change", apply);
  addEventListener("storage", apply);
  addEventListener("rummy5000:setting", apply);
}
