// The settings form: shows only the fields that the chosen format uses, and starts from the organiser's own time zone.

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.setup"));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

function showFields() {
  for (const wrapper of form.querySelectorAll("[data-formats]")) {
    const used = wrapper.getAttribute("data-formats")?.split(" ").includes(field("format").value);
    wrapper.toggleAttribute("hidden", !used && !wrapper.querySelector(".field-error"));
  }
  const turnClock = form.querySelectorAll("#id_rules-turn_seconds, [data-sets=id_rules-turn_seconds]");
  const clockParts = [...turnClock].map((each) => each.closest(".field, .segmented"));
  for (const online of [form.querySelector("[data-online]"), ...clockParts]) {
    online?.toggleAttribute("hidden", field("real_cards").checked && !online.querySelector(".field-error"));
  }
}

function useOwnZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!form.querySelector(`option[value="${CSS.escape(zone)}"]`)) return;
  const start = new Date(`${field("start").value}Z`);
  field("time_zone").value = zone;
  field("start").value = new Date(start.getTime() - start.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

form.addEventListener("change", showFields);
showFields();
if (form.hasAttribute("data-fresh")) useOwnZone();
