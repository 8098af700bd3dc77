// A judged position: sends the move that is chosen to the server, and shows how it compares.
import { SetTable } from "../lessons/set-table.js";
import { gettext, interpolate } from "../site/i18n.js";
import { DOUBLE_TAP_MS, handFocus } from "../table/aim.js";
import { byId, setText } from "../table/dom.js";
import { shake } from "../table/motion.js";
import { showPlays } from "../table/record.js";
import { request } from "../table/requests.js";
import { describeOption } from "../table/words.js";

/** @typedef {import("../table/types.js").Option} Option */
/** @typedef {import("../table/types.js").LiveFrame} LiveFrame */
/**
 * @typedef {object} Reply
 * @property {string} [correction]
 * @property {boolean} good
 * @property {boolean} isBest
 * @property {string} says
 * @property {string} why empty unless it is the wrong move
 * @property {{move: Option, chance: number}} best
 * @property {{move: Option, why: string, wasPlayed: boolean}} wrong the move that was made, or that tempts
 * @property {LiveFrame[]} frames
 */

/** @type {{table: import("../table/types.js").Table, url: string, frame: LiveFrame, recent: LiveFrame["events"]}} */
const setup = JSON.parse(byId("trying-setup").textContent ?? "");
const [coach, says, why, next, retry, reveal] = ["coach", "says", "why", "next", "retry", "reveal"].map(byId);
const menus = [...document.querySelectorAll("details")];
const names = setup.table.players.map(({ name }) => name);
const task = says.textContent ?? "";
const table = new SetTable(setup.table, judge, correct);
/** What the server made of the move that stands on the table. @type {Reply | null} */
let judged = null;
let tappedAt = -DOUBLE_TAP_MS;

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
  setText(why, reply?.good ? whyNot(reply.wrong) : (reply?.why ?? ""));
  setText(byId("correction"), "");
  document.getElementById("skip")?.toggleAttribute("hidden", Boolean(reply));
  next.hidden = !reply?.good;
  // A phone has room for two buttons.
  retry.hidden = !reply || (reply.good && !reply.isBest);
  reveal.hidden = !reply || reply.isBest;
}

/** @param {Reply["wrong"]} wrong */
function whyNot({ move, why, wasPlayed }) {
  const words = wasPlayed ? gettext("In the match: %(move)s. %(why)s") : gettext("Tempting: %(move)s. %(why)s");
  return interpolate(words, { move: describeOption(move, names), why });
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
  const { best, wrong } = judged;
  const words = gettext("Best: %(move)s. It wins the round %(chance)s of the time.");
  begin();
  setText(says, interpolate(words, { move: describeOption(best.move, names), chance: `${best.chance}%` }));
  setText(why, whyNot(wrong));
  document.getElementById("skip")?.toggleAttribute("hidden", true);
  next.hidden = false;
  next.focus();
}

/** They lie over the table. @param {Node | null} kept */
function closeMenus(kept) {
  for (const menu of menus) menu.open &&= menu.contains(kept);
}

/** Another button takes the place of the one that was tapped, and must not get the second tap. @param {MouseEvent} event */
function dropSecondTap(event) {
  if (event.detail && event.timeStamp - tappedAt < DOUBLE_TAP_MS) {
    event.preventDefault();
    event.stopPropagation();
  } else tappedAt = event.timeStamp;
}

coach.addEventListener("click", dropSecondTap, { capture: true });
retry.addEventListener("click", ({ detail }) => {
  begin();
  // By keyboard, the button that had the focus is gone.
  if (!detail) handFocus(/** @type {HTMLElement} */ (table.board.hand.element.querySelector("button")));
});
reveal.addEventListener("click", showTheBest);
document.addEventListener("click", ({ target }) => closeMenus(/** @type {Node} */ (target)));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));
// The arrows scroll an open menu, and don't walk the hand.
for (const menu of menus) {
  menu.addEventListener("keydown", (event) => menu.open && event.key.startsWith("Arrow") && event.stopPropagation());
}
// The key that made the move may still be down.
coach.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
begin();
