// Refuses a file that is too large before any of it is sent.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form[data-limit]"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
input.addEventListener("change", () => {
  const tooLarge = (input.files?.[0]?.size ?? 0) > Number(form.dataset.limit);
  input.setCustomValidity(tooLarge ? (form.dataset.tooLarge ?? "") : "");
  if (tooLarge) input.reportValidity();
});
