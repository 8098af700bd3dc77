// The list shows local times, so the days that filter it are local too.
const zone = /** @type {HTMLInputElement} */ (document.querySelector("[name=zone]"));
zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
