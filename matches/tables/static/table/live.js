// The live table: joins the socket to the board, the controls and all that surrounds them.
import { gettext, interpolate } from "../site/i18n.js";
import { checkAccountAfterHangUp, giveWay } from "../site/site.js";
import { Alerts } from "./alerts.js";
import { keepAwake } from "./awake.js";
import { Board } from "./board.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { byId, el, setText } from "./dom.js";
import { Drawer } from "./drawer.js";
import { facesOf } from "./faces.js";
import { keepingFocus, listenToKeys } from "./keys.js";
import { momentOf } from "./moments.js";
import { prompt } from "./prompt.js";
import { logMove, ScoreSheet, showPlays } from "./record.js";
import { Sheets } from "./sheets.js";
import { Waiting } from "./waiting.js";
import { wordsOf } from "./words.js";

/** @typedef {import("./types.js").LiveFrame} LiveFrame */

/** How much of the past fills the move log when the page opens. */
const RECENT_MOVES = 60;
/** An older frame is catching up, and passes without motion or sound. */
const FRESH_MS = 3000;
/** The cards move first, and the lists follow in a later frame: together they are too much for one. */
const RECORD_AFTER_MS = 60;
const WARNING_MS = 6000;
/** News of what befell somebody else gives way to the plays beneath it, once the table has moved on. */
const NEWS_MS = 2500;
const LONGEST_CATCH_UP_MS = 30_000;

/**
 * @type {{
 *   table: import("./types.js").Table,
 *   seq: number,
 *   now: number,
 *   entropy: string | null,
 *   slow: boolean,
 *   returns: boolean,
 *   values: Record<string, number>,
 *   urls: Record<"socket" | "chat" | "rounds" | "turn_icon", string>,
 * }}
 */
const setup = JSON.parse(byId("table-setup").textContent ?? "");
let table = setup.table;
/** @type {string[]} */
let names = [];
/** @type {LiveFrame | undefined} */
let latest;
let [redraw, warning, lastTick, catchingUp] = [0, 0, 0, 0];
/** When the message on show may give way to a move. */
let messageStaleAt = Infinity;
/** When the connection went. @type {number | null} */
let lostAt = null;

const board = new Board(byId("board"), { interactive: table.you !== null });
const drawer = new Drawer();
const chat = new Chat(setup.urls.chat, board, drawer);
const alerts = new Alerts(setup.urls.turn_icon);
const scores = new ScoreSheet();
const connection = new Connection(setup.urls.socket, Math.max(0, setup.seq - RECENT_MOVES), setup.now, {
  frame: receive,
  social(frame) {
    if (frame.table) seat(frame.table);
    if (frame.chat) chat.hear(frame.chat);
    if (frame.chat_deleted) chat.forget(frame.chat_deleted);
  },
  settled(command, refusal) {
    controls.settled(command, !refusal);
    if (refusal && command.type !== "ready") warn(refusal.message);
  },
  status: showStatus,
});
const controls = new Controls(board, connection, table, warn);
const sheets = new Sheets(() => controls.send({ type: "ready" }), setup);
const waiting = setup.seq ? null : new Waiting(setup.entropy, connection);

/** @param {import("./types.js").Table} next */
function seat(next) {
  // Logged out while the socket was down, so that it came back as a spectator's.
  if (table.you !== null && next.you === null) return giveWay();
  // The API's `name` calls a built-in bot by its level.
  const named = next.players.map((player) => ({ ...player, name: player.short_name ?? player.name }));
  const faces = facesOf(named);
  table = { ...next, players: named.map((player, number) => ({ ...player, face: faces[number] })) };
  // The server takes a moment to note an arrival.
  if (table.you !== null) table.players[table.you].online = true;
  names = table.players.map(({ name }) => name);
  chat.seat(table);
  waiting?.show(table);
  if (latest && latest.seq >= setup.seq) draw({ ...latest, events: [] });
}

/** @param {LiveFrame} frame */
function receive(frame) {
  const { seq, events, view } = frame;
  // A socket that was late for the deal may have missed some chat too.
  if (seq === 1 && waiting && connection.now() - view.now > FRESH_MS) chat.load();
  latest = frame;
  waiting?.close();
  const words = wordsOf(frame);
  setTimeout(() => record(frame, words), RECORD_AFTER_MS);
  scores.note(frame, names);
  sheets.note(frame);
  clearTimeout(redraw);
  if (seq < setup.seq) return;
  controls.note(frame);
  if (seq > setup.seq && view.phase === "match_over") sheets.startReturn();
  const costly = (/** @type {import("./types.js").GameEvent} */ event) =>
    event.type === "penalised" ||
    event.type === "challenged" ||
    (event.type === "timed_out" && event.seat === view.seat);
  if (frame.moved && messageStaleAt < Infinity) hideMessageIn(messageStaleAt - performance.now());
  if (seq > setup.seq && !view.points && events.some(costly)) {
    warn(words, false);
    const own = events.some((event) => costly(event) && "seat" in event && event.seat === view.seat);
    if (!own) messageStaleAt = performance.now() + NEWS_MS;
  }
  // The move that the page opened on has been seen, unless it is the deal that the page was opened for.
  const seen = seq === setup.seq && seq > 1;
  if (seen || connection.now() - view.now > FRESH_MS) {
    controls.picker.close();
    redraw = setTimeout(() => draw({ ...frame, events: [] }), 20);
    return;
  }
  draw(frame);
  alerts.soundStep(events, momentOf(events, view));
  if (words) announce(alerts.onTurn ? `${words} ${prompt(view, names, table.hints)}` : words);
}

/** @param {LiveFrame} frame @param {string} words */
function record(frame, words) {
  showPlays(frame, table.players);
  if (!words) return;
  logMove(frame, words);
  setText(byId("last-move"), words);
}

/** @param {LiveFrame} frame */
function draw(frame) {
  const { view, events, seq } = frame;
  keepingFocus(board, () => {
    board.draw(view, { players: table.players, events, hands: null });
    controls.show(frame, names);
    sheets.show(view, table.players);
  });
  showRound(view);
  byId("resign").hidden = !view.options.some(({ type }) => type === "resign");
  keepAwake(!setup.slow && view.phase !== "match_over");
  byId("board").dataset.seq = String(seq);
  alerts.showTurn(view.seat !== null && view.turn === view.seat && inTurn(view) && !view.paused);
  tick();
}

/** @param {import("./types.js").View} view */
function showRound({ round, bell }) {
  const { rounds } = table.rules;
  const last = rounds && rounds + scores.blockedBefore(round);
  let text = round <= last ? gettext("Round %(round)s of %(last)s") : gettext("Round %(round)s");
  if (bell) text = gettext("Round %(round)s, the last");
  setText(byId("round"), table.race ? gettext("Race") : interpolate(text, { round, last }));
  byId("round").classList.toggle("bell", bell && !table.race);
}

/** @param {import("./types.js").View} view */
function inTurn({ phase }) {
  return phase === "turn" || phase === "drawn" || phase === "colour";
}

function tick() {
  const { view } = controls;
  if (!view) return;
  const left = view.deadline === null ? null : Math.max(0, view.deadline - connection.now());
  board.showClock(inTurn(view) && !table.untimed ? left : null, table.rules.turn_seconds * 1000);
  sheets.showClock(view.phase === "round_over" ? left : null);
  controls.showCatches();
  const second = Math.ceil((left ?? 0) / 1000);
  if (alerts.onTurn && second !== lastTick && second > 0 && second <= 5) {
    alerts.sound("hurry");
    if (second === 5) announce(gettext("Five seconds left."));
  }
  lastTick = second;
}

/** Tells screen readers. Lines are added rather than replaced, so that quick moves are all read. @param {string} text */
function announce(text) {
  const region = byId("announcer");
  region.append(el("p", "", text));
  if (region.children.length > 8) region.firstElementChild?.remove();
}

/** Shows why something was refused, or cost cards. @param {string} text */
function warn(text, spoken = true) {
  showMessage(text);
  if (spoken) announce(text);
  hideMessageIn(Math.max(WARNING_MS, text.length * 60));
}

/** A long one lies over the header's last move, which would peep out behind it. @param {string} text or none */
function showMessage(text) {
  if (text) setText(byId("toast"), text);
  byId("toast").hidden = !text;
  byId("last-move").classList.toggle("covered", Boolean(text));
}

/** @param {number} ms */
function hideMessageIn(ms) {
  messageStaleAt = Infinity;
  clearTimeout(warning);
  warning = setTimeout(() => showMessage(""), ms);
}

/** @param {"live" | "reconnecting" | "closed"} status @param {string} [reason] */
function showStatus(status, reason) {
  setText(byId("connection-text"), status === "live" ? "" : reason || gettext("Reconnecting…"));
  byId("connection").dataset.status = status;
  board.element.classList.toggle("cut-off", status !== "live");
  byId("reload").hidden = status !== "closed";
  if (status === "closed") keepAwake(false);
  if (status === "closed") checkAccountAfterHangUp().catch(giveWay);
  if (status !== "live") {
    lostAt ??= Date.now();
    return;
  }
  waiting?.connected();
  // A crowd that was cut off together must not ask together.
  const wait = Math.random() * Math.min(LONGEST_CATCH_UP_MS, 4 * (Date.now() - (lostAt ?? Date.now())));
  lostAt = null;
  clearTimeout(catchingUp);
  catchingUp = setTimeout(loadWhatWasMissed, wait);
}

/** Before the deal there is no chat. The socket brings the score of every round that ends in its frames. */
function loadWhatWasMissed() {
  if (!waiting || latest) chat.load();
  if (setup.seq > RECENT_MOVES) scores.load(setup.urls.rounds);
}

board.news.append(byId("plays"), byId("toast"));
byId("toast").addEventListener("click", () => showMessage(""));
byId("resign").addEventListener("click", () => {
  if (!confirm(gettext("Leave this match for good? You will place below everyone who stays."))) return;
  controls.send({ type: "resign" });
  drawer.close();
});
listenToKeys(controls, drawer);
seat(table);
if (waiting) keepAwake(!setup.slow);
setInterval(tick, 100);
