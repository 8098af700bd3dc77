// A blocking script in the head, so that the first paint already has the right theme.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let choice = /(?:^|; )theme=(light|dark)/.exec(document.cookie)?.[1] ?? "system";

  function apply() {
    root.dataset.theme = choice === "system" ? (system.matches ? "dark" : "light") : choice;
    const ground = getComputedStyle(root).getPropertyValue("--bg");
    document.getElementById("theme-colour")?.setAttribute("content", ground);
    for (const button of document.querySelectorAll("[data-set-theme]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-set-theme") === choice));
    }
  }

  document.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-set-theme]");
    if (!button) return;
    choice = button.getAttribute("data-set-theme") ?? "system";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `theme=${choice}; path=/; max-age=31536000; samesite=lax`;
    apply();
  });
  document.addEventListener("DOMContentLoaded", apply);
  system.addEventListener("change", apply);
  apply();
})();
