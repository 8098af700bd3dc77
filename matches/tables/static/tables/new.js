// Enter in the preset's name saves the preset. Left alone, it would press the form's first button and open the table.
document.querySelector("#id_preset_name")?.addEventListener("keydown", (event) => {
  const { key, isComposing } = /** @type {KeyboardEvent} */ (event);
  if (key !== "Enter" || isComposing) return;
  event.preventDefault();
  /** @type {HTMLButtonElement} */ (document.querySelector("[name=save]")).click();
});
