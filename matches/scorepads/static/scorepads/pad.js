// The scorepad, for those who may write in it. The server draws the sheet; this takes rounds to it, and loses none.
import { gettext, interpolate } from "../site/i18n.js";
import { csrfToken } from "../site/site.js";
import { button, byId, el, setText } from "../table/dom.js";
import { EntryDialog, pointsOf } from "./entry.js";
import { Unsent } from "./unsent.js";

/** @typedef {import("./unsent.js").Entry} Entry */
/** @typedef {{seq: number, names: string[], running: boolean, rounds: Entry[], asks: Record<number, number[]>[]}} Sheet */

const PATIENCE_MS = 10_000;
const { pad, api } = byId("entry").dataset;
const key = `pad.${pad}.${document.querySelector("meta[name=account]")?.getAttribute("content")}`;
let sheet = readSheet();
// The server's last answer, which the page may not show yet.
let answered = { seq: 0, rounds: [] };
const unsent = new Unsent(`${key}.unsent`, send, heard);
const dialog = new EntryDialog(`${key}.draft`, (entry) => unsent.put(entry));

/** @returns {Sheet} */
function readSheet() {
  return JSON.parse(byId("pad-state").textContent ?? "");
}

function latest() {
  return answered.seq > sheet.seq ? answered : sheet;
}

/** @param {Entry} entry */
async function send({ id, round, winner, hands, seen }) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const answer = await fetch(api + (seen === undefined ? "rounds/" : "corrections/"), {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify({ id, round, winner, hands, seen }),
    signal: patience.signal,
  });
  return { status: answer.status, body: await answer.json() };
}

/** @param {any} [answer] */
function heard(answer) {
  if (answer?.seq) answered = answer;
  if (answer) document.dispatchEvent(new Event("live:stale"));
  if (answer?.code === "invalid" && !dialog.dialog.open) edit(unsent.entries[0]);
  draw();
  if (answer?.code) byId("refused").scrollIntoView({ block: "center" });
}

/** @param {Entry} entry */
function edit(entry) {
  dialog.open({ ...entry, names: sheet.names, asks: sheet.asks[Math.min(entry.round, sheet.asks.length) - 1] });
}

function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** @param {Entry} entry */
function describe({ round, winner, hands }) {
  const held = hands.flatMap((hand, seat) => (hand === null ? [] : `${sheet.names[seat]} ${pointsOf(hand)}`));
  const words = { number: round, name: sheet.names[winner], hands: held.join(" · ") };
  return interpolate(gettext("Your round %(number)s: %(name)s went out. %(hands)s"), words);
}

/** @param {Entry} entry */
function refusalOf(entry) {
  const { refusal, ...again } = entry;
  const next = sheet.rounds.length + 1;
  const offer = (/** @type {string} */ label, /** @type {number} */ number, /** @type {() => void} */ action) =>
    button("button small", action, interpolate(label, { number }));
  const isConflict = refusal?.code === "conflict";
  const ways = [
    offer(gettext("Discard mine"), 0, () => unsent.remove(entry)),
    !isConflict && offer(gettext("Change it"), 0, () => edit(entry)),
    isConflict &&
      entry.round < next &&
      offer(gettext("Replace round %(number)s"), entry.round, () => unsent.put({ ...again, seen: sheet.seq })),
    isConflict && sheet.running && offer(gettext("Add as round %(number)s"), next, () => unsent.renumberFrom(next)),
  ];
  const words = [el("strong", "", refusal?.message), el("span", "", describe(entry))];
  const notice = el("div", "notice error stack tight", ...words, el("div", "cluster", ...ways));
  notice.setAttribute("role", "alert");
  return notice;
}

function draw() {
  const waiting = unsent.entries.filter(({ refusal }) => !refusal);
  const refused = unsent.entries.filter(({ refusal }) => refusal);
  const isStuck = unsent.failures > 0 || refused.length > 0;
  const state = isStuck ? gettext("Kept on this device until it can be sent.") : gettext("Sending…");
  byId("refused").replaceChildren(...refused.map(refusalOf));
  byId("unsent").replaceChildren(
    ...waiting.map((entry) => el("p", "notice warning small", el("strong", "", state), " ", describe(entry))),
  );
  // It would take off a round that the scorer no longer thinks of as the last.
  document.getElementById("undo")?.toggleAttribute("hidden", unsent.entries.length > 0);
}

document.addEventListener("click", ({ target }) => {
  const tapped = target instanceof Element && target.closest("[data-winner], [data-correct]");
  if (!(tapped instanceof HTMLElement)) return;
  const { winner, correct } = tapped.dataset;
  if (correct)
    return edit({ ...sheet.rounds[Number(correct) - 1], id: newId(), round: Number(correct), seen: latest().seq });
  const round = 1 + Math.max(latest().rounds.length, ...unsent.read().map((entry) => entry.round));
  edit({ id: newId(), round, winner: Number(winner), hands: sheet.names.map(() => null) });
});

document.addEventListener("live:swapped", () => {
  const before = sheet;
  sheet = readSheet();
  draw();
  if (sheet.seq === before.seq) return;
  setText(byId("pad-says"), byId("pad-news").textContent ?? "");
  if (before.running && !sheet.running) scrollTo({ top: 0 });
  const { round, seen } = dialog.draft;
  if (dialog.dialog.open && seen === undefined && round <= sheet.rounds.length) {
    dialog.warn(interpolate(gettext("Someone else has just entered round %(number)s."), { number: round }));
  }
});

addEventListener("storage", (event) => {
  if (!event.key?.endsWith(unsent.key)) return;
  unsent.read();
  draw();
});
addEventListener("online", () => unsent.flush());
document.addEventListener("visibilitychange", () => unsent.flush());
draw();
unsent.flush();
