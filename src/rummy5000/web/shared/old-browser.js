// Tells a browser that is too old to run the pages. So this file keeps to very old JavaScript.
// biome-ignore-all lint/complexity/useArrowFunction: as above
// biome-ignore-all lint/complexity/useOptionalChain: as above

(function () {
  const script = document.querySelector("script[data-too-old]");
  const recent =
    window.CSS &&
    CSS.supports("selector(:modal)") &&
    "inert" in HTMLElement.prototype &&
    "findLast" in Array.prototype;
  if (recent || !script) return;
  const message = document.createElement("p");
  message.className = "old-browser";
  message.setAttribute("role", "alert");
  message.textContent = script.getAttribute("data-too-old");
  document.body.insertBefore(message, document.body.firstChild);
})();
