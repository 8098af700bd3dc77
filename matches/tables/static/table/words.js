// Commands and counts in plain words. An event's sentences come from the server, with its frame.
import { gettext, interpolate, ngettext, pgettext } from "../site/i18n.js";
import { cardName, colourName } from "./cards.js";

/** @typedef {import("./types.js").GameEvent} GameEvent */

const BIG_STACK = 6;

/** @param {number} count */
export function cardCount(count) {
  return interpolate(ngettext("%(count)s card", "%(count)s cards", count), { count });
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(pgettext("between the items of a list", ", "));
}

/** @param {{card?: string, count?: number, colour?: string}} play */
function laid({ card = "", count = 1, colour }) {
  const cards = count > 1 ? `${cardName(card)} ×${count}` : cardName(card);
  if (card[0] !== "W" || !colour) return cards;
  return interpolate(gettext("%(cards)s, naming %(colour)s"), { cards, colour: colourName(colour) });
}

/** Sentences side by side. Chinese puts no space between them. @param {string[]} sentences */
export function joined(sentences) {
  return sentences.reduce((text, next) => (/(^|[。！？])$/.test(text) ? text + next : `${text} ${next}`), "");
}

/** All that a step has to tell. Empty if it is only bookkeeping. @param {import("./types.js").Frame} frame */
export function wordsOf({ sentences }) {
  return joined(sentences.flat());
}

/** @param {import("./types.js").Frame} frame @param {GameEvent["type"]} type */
export function sentencesOf({ events, sentences }, type) {
  return sentences[events.findIndex((event) => event.type === type)] ?? [];
}

/** @param {import("./types.js").Option} option @param {string[]} names */
export function describeOption(option, names) {
  const target = names[option.target ?? -1];
  const cards = option.card && laid(option);
  const swap = target && interpolate(gettext("%(cards)s, swapping with %(target)s"), { cards, target });
  const text = {
    play: gettext("Play %(cards)s"),
    jump_in: gettext("Jump in with %(cards)s"),
    draw: pgettext("move", "Draw"),
    pass: pgettext("move", "Pass"),
    challenge: pgettext("move", "Challenge"),
    choose_colour: gettext("Name %(colour)s"),
    uno: gettext("Call UNO"),
    catch: gettext("Catch %(target)s"),
    ready: pgettext("move", "Ready"),
    resign: pgettext("move", "Resign"),
  }[option.type];
  return interpolate(text ?? option.type, { cards: swap || cards, target, colour: colourName(option.colour ?? "") });
}

/** The kind of moment worth seeing that an event is, if any. @param {GameEvent} event */
export function moment(event) {
  if (event.type === "played" && event.jump) return "jump";
  if (event.type === "played" && event.debt >= BIG_STACK) return "stack";
  if (event.type === "challenged" || (event.type === "played" && event.bluff)) return "bluff";
  if (event.type === "accused") return "catch";
  return event.type === "timed_out" ? "timeout" : null;
}
