// Tells the server at once that this page has gone. Its silence would say the same, a few seconds later.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-away]"));

addEventListener("pagehide", () => navigator.sendBeacon(form.dataset.away ?? "", new FormData(form)));
