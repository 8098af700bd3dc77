import { gettext } from "./i18n.js";

/** Phones on plain HTTP have no clipboard API, but the older command still works there. @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  input.setSelectionRange(0, input.value.length);
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    return false;
  }
}

/** Handles a press of the button in a {% copy_link %}. @param {Element} button */
export async function copyLink(button) {
  const input = button.parentElement?.querySelector("input");
  const label = button.querySelector("span");
  if (!input || !label) return;
  const copied = await copy(input);
  if (copied && button instanceof HTMLElement) button.focus();
  label.textContent = copied ? gettext("Copied") : gettext("Copy it by hand");
  setTimeout(() => {
    label.textContent = gettext("Copy");
  }, 2500);
}
