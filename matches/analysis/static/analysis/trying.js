// A judged position: sends the move that is chosen to the server, and shows how it compares.
import { SetTable } from "../lessons/set-table.js";
import { gettext, interpolate } from "../site/i18n.js";
import { byId, setText } from "../table/dom.js";
import { shake } from "../table/motion.js";
import { showPlays } from "../table/record.js";
import { request } from "../table/requests.js";
import { describeOption } from "../table/words.js";

/** @typedef {import("../table/types.js").Option} Option */
/** @typedef {import("../table/types.js").LiveFrame} LiveFrame */
/** @typedef {{correction?: string, good: boolean, says: string, best: Best, frames: LiveFrame[]}} Reply */
/** @typedef {{move: Option, chance: number}} Best */

/** @type {{table: import("../table/types.js").Table, url: string, frame: LiveFrame, recent: LiveFrame["events"]}} */
const setup = JSON.parse(byId("trying-setup").textContent ?? "");
const [coach, says, next, retry, reveal] = ["coach", "says", "next", "retry", "reveal"].map(byId);
const task = says.textContent ?? "";
const table = new SetTable(setup.table, judge, correct);
/** What the server made of the move that stands on the table. @type {Reply | null} */
let judged = null;

/** @param {Option} command */
async function judge(command) {
  if (judged?.frames.length) {
    shake(next.hidden ? retry : next);
    return false;
  }
  /** @type {Reply} */
  const reply = await request(`${setup.url}&${new URLSearchParams({ move: JSON.stringify(command) })}`).catch(
    (error) => ({ correction: error.message }),
  );
  if (reply.correction) {
    correct(reply.correction);
    return false;
  }
  await table.play(reply.frames);
  tell(reply);
  (reply.good ? next : retry).focus();
  return reply.frames.length > 0;
}

/** @param {Reply | null} reply */
function tell(reply) {
  judged = reply;
  coach.classList.toggle("done", Boolean(reply?.good));
  setText(says, reply?.says ?? task);
  setText(byId("correction"), "");
  next.hidden = !reply?.good;
  retry.hidden = !reply;
  reveal.hidden = !reply || reply.good;
}

/** @param {string} text */
function correct(text) {
  if (!judged?.frames.length) setText(byId("correction"), text);
}

function begin() {
  byId("plays").replaceChildren();
  showPlays({ ...setup.frame, events: setup.recent }, setup.table.players);
  table.set(setup.frame);
  tell(null);
}

function showTheBest() {
  if (!judged) return;
  const { move, chance } = judged.best;
  const names = setup.table.players.map(({ name }) => name);
  const words = gettext("The best, with %(chance)s: %(move)s");
  begin();
  setText(says, interpolate(words, { move: describeOption(move, names), chance: `${chance}%` }));
  next.hidden = false;
  next.focus();
}

retry.addEventListener("click", begin);
reveal.addEventListener("click", showTheBest);
// The key that made the move may still be down.
coach.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
begin();
