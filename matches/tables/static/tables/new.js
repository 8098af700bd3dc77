// Left alone, Enter in any field would press the form's first button, and open a table that is only half chosen.
const form = /** @type {HTMLFormElement} */ (document.querySelector("#new-table"));

form.addEventListener("keydown", (event) => {
  const { key, isComposing, target } = event;
  if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (target.name === "preset_name") /** @type {HTMLElement} */ (form.querySelector("[name=save]")).click();
  if (target.name === "nickname") /** @type {HTMLElement} */ (form.querySelector("[name=seats]:checked")).focus();
});
