// Typing in a slip without the mouse: Enter moves down and then saves, and Escape gives up.

const fields = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-enter] input"))];

document.addEventListener("keydown", (event) => {
  if (event.isComposing || !(event.target instanceof HTMLInputElement)) return;
  if (event.key === "Escape") /** @type {HTMLElement | null} */ (document.querySelector("[data-escape]"))?.click();
  if (event.key !== "Enter") return;
  const next = fields.includes(event.target) && fields[fields.indexOf(event.target) + 1];
  // A held Enter must not save a result that is already filled in.
  if (next || event.repeat) event.preventDefault();
  if (next && !event.repeat) pick(next);
});

/** Typing replaces what is there. @param {HTMLInputElement | undefined} field */
function pick(field) {
  field?.focus();
  field?.select();
}

pick(fields.find((field) => field.hasAttribute("aria-invalid")) ?? fields[0]);
