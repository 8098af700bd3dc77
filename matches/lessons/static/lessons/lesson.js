// One lesson: sends all its commands so far to the server, which judges them, and shows what the coach says.
import { gettext } from "../site/i18n.js";
import { byId, setText } from "../table/dom.js";
import { shake } from "../table/motion.js";
import { request } from "../table/requests.js";
import { recall, remember } from "../table/stored.js";
import { finish } from "./progress.js";
import { SetTable } from "./set-table.js";

/** @typedef {import("../table/types.js").Option} Option */
/**
 * @typedef {object} Reply
 * @property {number} taken
 * @property {import("../table/types.js").LiveFrame[]} frames
 * @property {string} says
 * @property {string} correction
 * @property {boolean} done
 */

/** The second half of a double tap can land on the next page, where Skip is in the same place. */
const DOUBLE_TAP_MS = 500;

/** @type {{slug: string, table: import("../table/types.js").Table, url: string, start: Reply}} */
const setup = JSON.parse(byId("lesson-setup").textContent ?? "");
const key = `lesson.${setup.slug}`;
const [coach, onward] = [byId("coach"), byId("onward")];
const table = new SetTable(setup.table, judge, correct);
/** @type {Option[]} */
let commands = [];

/** @param {Option[]} sent @returns {Promise<Reply>} */
function ask(sent) {
  return request(`${setup.url}?${new URLSearchParams({ commands: JSON.stringify(sent) })}`);
}

/** @param {Option} command */
async function judge(command) {
  if (!onward.hidden) {
    shake(onward);
    return false;
  }
  const reply = await ask([...commands, command]).catch((error) => correct(error.message));
  if (!reply) return false;
  if (reply.correction) {
    correct(`${reply.correction} ${gettext("Try again.")}`);
    return false;
  }
  keep([...commands, command], reply);
  setText(byId("correction"), "");
  coach.classList.add("watching");
  await table.play(reply.frames);
  tell(reply);
  return true;
}

/** A finished lesson opens at its start again. @param {Option[]} sent @param {Reply} reply */
function keep(sent, { taken, done }) {
  commands = sent.slice(0, taken);
  remember("sessionStorage", key, done ? [] : commands);
  if (done) finish(setup.slug, "last" in onward.dataset);
}

/** @param {Reply} reply */
function tell({ says, done }) {
  coach.classList.remove("watching");
  coach.classList.toggle("done", done);
  setText(byId("says"), says);
  setText(byId("correction"), "");
  onward.hidden = !done;
  if (done) /** @type {HTMLElement} */ (onward.querySelector(".button")).focus();
}

/** @param {string} text */
function correct(text) {
  if (onward.hidden && !coach.classList.contains("watching")) setText(byId("correction"), text);
}

async function open() {
  /** @type {Option[]} */
  const sent = recall("sessionStorage", key, []);
  const reply = sent.length ? await ask(sent).catch(() => setup.start) : setup.start;
  if (reply.taken) keep(sent, reply);
  table.set(reply.frames[reply.frames.length - 1]);
  tell(reply);
}

const openedAt = performance.now();
byId("skip").addEventListener("click", (event) => event.timeStamp - openedAt < DOUBLE_TAP_MS && event.preventDefault());
// The key that made the last move may still be down.
onward.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
open();
