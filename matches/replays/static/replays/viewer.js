// The viewer's buttons, keys and address.
import { copyLink } from "../site/copy.js";
import { gettext, interpolate } from "../site/i18n.js";
import { byId, el } from "../table/dom.js";
import { Graph } from "./graph.js";
import { Replay } from "./replay.js";

const STEP_MS = 1400;
// Browsers refuse to change the address many times a second.
const ADDRESS_MS = 350;

const [eyes, round, speed] = ["eyes", "round", "speed"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
const linkField = /** @type {HTMLInputElement} */ (byId("move-link").querySelector("input"));
const shareForm = /** @type {HTMLFormElement | null} */ (document.getElementById("share-move"));
const tabs = [...byId("lists").querySelectorAll("button")];

/** @type {import("./replay.js").Setup} */
const setup = JSON.parse(byId("replay-setup").textContent ?? "");
const replay = new Replay(setup, { board: byId("board"), caption: byId("caption"), list: byId("list") }, showPosition);
const graph = new Graph(byId("plot"), byId("key"), setup);
const again = el("a", "button small sunny", gettext("Try it again"));
let playing = 0;
let addressDue = 0;

/** @param {string} base */
function here(base) {
  const url = new URL(base, location.href);
  url.searchParams.set("at", String(replay.at));
  url.searchParams.set("seat", replay.seat);
  return url;
}

function showAddress() {
  addressDue = 0;
  const url = here(location.href);
  url.hash = "";
  if (replay.list === "moves") url.searchParams.delete("list");
  else url.searchParams.set("list", replay.list);
  history.replaceState(null, "", url);
}

/** The link to pass on. While the match runs, a seat's view would open for nobody else. */
function showLink() {
  const url = here(byId("copy-move").dataset.link ?? "");
  if (!setup.over) url.searchParams.delete("seat");
  linkField.value = url.href;
  shareForm?.setAttribute("action", here(shareForm.action).href);
}

function copyMove() {
  setPlaying(false);
  byId("move-link").hidden = false;
  byId("move-link").scrollIntoView({ block: "nearest" });
  // A link that would be a dead end for its reader is not copied unasked.
  if (!shareForm) copyLink(/** @type {Element} */ (linkField.nextElementSibling));
}

/** The analysis comes with the page, or later in its live part. */
function takeAnalysis() {
  const data = document.getElementById("review-data");
  if (!data || replay.analysis) return;
  replay.analysis = JSON.parse(data.textContent ?? "");
  replay.go(replay.at);
}

/** A short phone can't show the page's head as well as the choice, its reason and the graph. */
function bringReasonIntoView() {
  scrollBy(0, Math.max(0, scrub.getBoundingClientRect().bottom + 2 - innerHeight));
}

/** @param {import("./review.js").Review} review */
function showCostliest(review) {
  const cards = review.cards((seq) => {
    if (replay.seat === "spectator") replay.list = "review";
    seek(seq);
    bringReasonIntoView();
  });
  byId("costliest").replaceChildren(...cards, again);
}

function showChances() {
  const { review, at } = replay;
  if (review && review !== graph.review) {
    graph.draw(review);
    showCostliest(review);
  }
  const againUrl = review?.againUrl(at, setup.you) ?? "";
  again.setAttribute("href", againUrl);
  again.hidden = !againUrl;
  const position = interpolate(gettext("Move %(at)s of %(head)s."), { at, head: setup.head });
  scrub.setAttribute("aria-valuetext", `${position} ${graph.point(at)}`);
  for (const card of document.querySelectorAll("button.costly")) {
    card.setAttribute("aria-current", String(card.getAttribute("value") === String(at)));
  }
}

function showPosition() {
  showLink();
  showChances();
  scrub.value = String(replay.at);
  round.value = String(replay.round[0]);
  eyes.value = replay.seat;
  byId("count").textContent = `${replay.at} / ${setup.head}`;
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.dataset.list === replay.list));
  if (setup.branchUrl) {
    byId("branch").setAttribute("href", here(setup.branchUrl).href);
    byId("branch").hidden = replay.at === setup.head;
  }
  if (!addressDue) addressDue = setTimeout(showAddress, ADDRESS_MS);
}

/** @param {boolean} on */
function setPlaying(on) {
  clearInterval(playing);
  playing = on ? setInterval(playOn, STEP_MS / Number(speed.value)) : 0;
  byId("play").setAttribute("aria-pressed", String(on));
  // Nobody could listen to every move at speed.
  byId("caption").setAttribute("aria-live", on ? "off" : "polite");
}

function playOn() {
  if (replay.ready) replay.go(replay.at + 1, Number(speed.value) <= 2);
  if (replay.at === setup.head) setPlaying(false);
}

/** @param {number} seq @param {boolean} [animate] */
function seek(seq, animate) {
  setPlaying(false);
  replay.go(seq, animate);
}

/** @param {HTMLSelectElement} select @param {number} index */
function choose(select, index) {
  select.selectedIndex = Math.max(0, Math.min(select.length - 1, index));
  select.dispatchEvent(new Event("change"));
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  first: () => seek(1),
  last: () => seek(setup.head),
  back: () => seek(replay.at - 1),
  forward: () => seek(replay.at + 1, true),
  play() {
    const on = !playing;
    if (on) replay.go(replay.at === setup.head ? 1 : replay.at + 1, replay.at < setup.head);
    setPlaying(on);
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  home: ACTIONS.first,
  end: ACTIONS.last,
  arrowleft: ACTIONS.back,
  arrowright: ACTIONS.forward,
  " ": ACTIONS.play,
  "[": () => seek(setup.deals.findLast((seq) => seq < replay.at) ?? 1),
  "]": () => seek(replay.round[1] + 1),
  p: () => replay.goToMoment(-1),
  n: () => replay.goToMoment(1),
  "-": () => choose(speed, speed.selectedIndex - 1),
  "+": () => choose(speed, speed.selectedIndex + 1),
  "=": () => choose(speed, speed.selectedIndex + 1),
  v: () => choose(eyes, (eyes.selectedIndex + 1) % eyes.length),
};

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  const action = KEYS[event.key.toLowerCase()];
  // Space presses whichever control has the focus.
  const taken = event.key === " " && target.closest("select, summary, .costly, button:not([value])");
  if (!action || taken || target === linkField || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

for (const button of document.querySelectorAll("button[data-do]")) {
  button.addEventListener("click", ACTIONS[button.getAttribute("data-do") ?? ""]);
}
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    replay.list = tab.dataset.list ?? "moves";
    replay.go(replay.at);
  });
}
byId("list").addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("button"))) return;
  setPlaying(false);
  byId("board").scrollIntoView({ block: "nearest" });
});
byId("copy-move").addEventListener("click", copyMove);
scrub.addEventListener("input", () => seek(Number(scrub.value)));
round.addEventListener("change", () => seek(Number(round.value)));
speed.addEventListener("change", () => setPlaying(playing > 0));
eyes.addEventListener("change", () => {
  replay.seat = eyes.value;
  replay.go(replay.at);
});

const asked = new URLSearchParams(location.search).get("list");
replay.list = tabs.find((tab) => tab.dataset.list === asked)?.dataset.list ?? "moves";
graph.draw(null);
replay.go(setup.at);
takeAnalysis();
if (replay.review?.at(replay.at + 1)) bringReasonIntoView();
document.addEventListener("live:swapped", takeAnalysis);
// Back from sharing the match.
if (location.hash === "#move-link") byId("move-link").hidden = false;
