// The list of players on a new scorepad.
import { gettext, interpolate } from "../site/i18n.js";
import { button, byId, el } from "../table/dom.js";

/** @typedef {{value: string, name: string, note: string}} Choice */

const PAUSE_MS = 150;
const MOST_SUGGESTED = 10;
/** @type {{chosen: Choice[], recent: Choice[], most: number}} */
const { chosen, recent, most } = JSON.parse(byId("pad-setup").textContent ?? "");
const form = /** @type {HTMLFormElement} */ (byId("new-pad"));
const field = /** @type {HTMLInputElement} */ (byId("typed"));
const teamSize = /** @type {HTMLInputElement} */ (form.querySelector("[name=team_size]"));
let [suggested, timer] = [recent, 0];

/** @param {string} sign @param {string} label @param {string} name @param {() => void} change */
function tool(sign, label, name, change) {
  const made = button("button small quiet", () => edit(change), sign);
  made.setAttribute("aria-label", interpolate(label, { name }));
  return made;
}

/** @param {Choice} player @param {number} seat */
function row({ value, name, note }, seat) {
  const teams = chosen.length / Number(teamSize.value);
  const hasPartners = Number.isInteger(teams) && teams > 1 && teams < chosen.length;
  const team = hasPartners && interpolate(gettext("Team %(team)s"), { team: "ABCDE"[seat % teams] });
  const up = tool("↑", gettext("Move %(name)s up"), name, () => chosen.splice(seat - 1, 0, ...chosen.splice(seat, 1)));
  up.disabled = seat === 0;
  return el(
    "li",
    "",
    Object.assign(el("input"), { type: "hidden", name: "players", value }),
    el("span", "place", String(seat + 1)),
    el(
      "span",
      "grow player",
      el("bdi", "", name),
      " ",
      el("bdi", "small muted nowrap", note || (field.dataset.search && gettext("Name only"))),
      " ",
      team && el("span", "badge info", team),
    ),
    up,
    tool("✕", gettext("Remove %(name)s"), name, () => chosen.splice(seat, 1)),
  );
}

function drawSuggestions() {
  const free = suggested.filter(({ value }) => !chosen.some((each) => each.value === value));
  const offer = (/** @type {Choice} */ choice) =>
    button(
      "button small",
      () => add(choice),
      el("bdi", "", choice.name),
      choice.note && el("bdi", "muted", choice.note),
    );
  byId("suggestions").replaceChildren(...free.slice(0, MOST_SUGGESTED).map(offer));
}

function draw() {
  byId("players").replaceChildren(...chosen.map(row));
  byId("adding").hidden = chosen.length >= most;
  drawSuggestions();
}

/** @param {() => void} change */
function edit(change) {
  change();
  draw();
  form.dispatchEvent(new Event("change"));
}

/** @param {Choice} choice */
function add(choice) {
  if (field.value) field.focus();
  [field.value, suggested] = ["", recent];
  edit(() => chosen.some(({ value }) => value === choice.value) || chosen.push(choice));
}

function addTyped() {
  const name = field.value.trim();
  field.setCustomValidity("");
  if (name && chosen.some(({ value }) => value.toLowerCase() === `name:${name.toLowerCase()}`)) {
    field.setCustomValidity(gettext("That name is on the list already. Add something that tells them apart."));
    field.reportValidity();
  } else if (name) add({ value: `name:${name}`, name, note: "" });
  field.focus();
}

async function search() {
  const text = field.value.trim();
  /** @type {Choice[]} */
  let found = [];
  if (text && field.dataset.search) {
    const asked = fetch(`${field.dataset.search}?${new URLSearchParams({ q: text })}`);
    found = (await asked.then((answer) => answer.json()).catch(() => ({}))).results ?? [];
  }
  if (text !== field.value.trim()) return;
  const known = recent.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));
  suggested = [...new Map([...known, ...found].map((choice) => [choice.value, choice])).values()];
  drawSuggestions();
}

field.addEventListener("input", () => {
  field.setCustomValidity("");
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS);
});
field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  addTyped();
});
byId("add").addEventListener("click", addTyped);
form.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.closest("[data-rules-form]")) draw();
});
draw();
