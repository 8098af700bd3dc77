// Choosing a preset fills in its options. Capturing runs this before the form's own listeners read them.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.rules) return;
    const form = target.closest("[data-rules-form]");
    const prefix = form?.getAttribute("data-rules-form");
    for (const [option, value] of Object.entries(JSON.parse(target.dataset.rules))) {
      const input = form?.querySelector(`[name="${prefix ? `${prefix}-` : ""}${option}"]:not([type=hidden])`);
      if (input) Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
    }
    // Whoever picks one of the club's ladders means to play for it.
    const rated = target.form?.querySelector("input[name=rated]");
    if (rated && "ladder" in target.dataset) Object.assign(rated, { checked: true });
  },
  { capture: true },
);

const shortcuts = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button[data-sets]"));

/** @param {HTMLButtonElement} button */
function inputOf(button) {
  return /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.sets ?? ""));
}

function markShortcuts() {
  for (const button of shortcuts) button.setAttribute("aria-pressed", String(inputOf(button).value === button.value));
}

for (const button of shortcuts) {
  button.addEventListener("click", () => {
    inputOf(button).value = button.value;
    for (const type of ["input", "change"]) inputOf(button).dispatchEvent(new Event(type, { bubbles: true }));
  });
}
for (const type of ["input", "change"]) document.addEventListener(type, markShortcuts);
markShortcuts();

// The browser can't point at a bad value inside a closed <details>, and would refuse the form in silence.
document.addEventListener(
  "invalid",
  ({ target }) => {
    if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
  },
  { capture: true },
);
