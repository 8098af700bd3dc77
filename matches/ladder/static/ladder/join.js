// Shows the fields that the chosen ladder has a use for.

function showFields() {
  const chosen = /** @type {HTMLElement | null} */ (document.querySelector("[data-team-size]:checked"));
  for (const field of document.querySelectorAll("[data-for-teams-of]")) {
    field.toggleAttribute("hidden", field.getAttribute("data-for-teams-of") !== (chosen?.dataset.teamSize ?? "1"));
  }
}

document.addEventListener("change", showFields);
addEventListener("pageshow", showFields);
showFields();
