/** What is chosen beside a preset rather than with it. */
const OWN_CHOICES = ["target", "turn_seconds", "rounds", "team_size"];
/** @type {Set<EventTarget | null>} */
const typed = new Set();

/** A preset's options, each with its field. @param {HTMLInputElement} preset */
function optionsOf(preset) {
  const form = preset.closest("[data-rules-form]");
  const prefix = form?.getAttribute("data-rules-form");
  return Object.entries(JSON.parse(preset.dataset.rules ?? "{}")).flatMap(([option, value]) => {
    const input = form?.querySelector(`[name="${prefix ? `${prefix}-` : ""}${option}"]:not([type=hidden])`);
    return input ? [{ option, value, input: /** @type {HTMLInputElement} */ (input) }] : [];
  });
}

document.addEventListener("input", ({ target }) => typed.add(target));
// A form that comes back from the server shows what was typed only by how it differs from its preset.
for (const preset of document.querySelectorAll("[data-rules]:checked")) {
  for (const { value, input } of optionsOf(/** @type {HTMLInputElement} */ (preset))) {
    if (input.value !== String(value)) typed.add(input);
  }
}

// Choosing a preset fills in its options. Capturing runs this before the form's own listeners read them.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.dataset.rules) return;
    for (const { option, value, input } of optionsOf(target)) {
      // A ladder's rules are exact, but for the clock.
      const free = "ladder" in target.dataset ? option === "turn_seconds" : OWN_CHOICES.includes(option);
      if (free && typed.has(input) && input.value) continue;
      typed.delete(input);
      Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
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
