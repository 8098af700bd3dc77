// What a tap on a card can mean. The server judges it; this only finds the commands to choose from.
import { gettext } from "../site/i18n.js";
import { COLOURS } from "./cards.js";
import { misfit } from "./words.js";

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Option} Option */

/** @param {View} view @param {string} type */
export function offered(view, type) {
  return view.options.filter((option) => option.type === type);
}

/** The offered ways to lay a card: as a play if it is one, else as a jump-in. @param {View} view @param {string} card */
export function fittingWays(view, card) {
  const ways = (/** @type {string} */ type) => offered(view, type).filter((option) => option.card === card);
  return ways("play").length ? ways("play") : ways("jump_in");
}

/**
 * With hints off, a card that doesn't fit asks the same questions as one that does, and is sent like one.
 * @param {View} view @param {string} card @param {Record<string, any>} rules @returns {Option[]}
 */
export function blindWays(view, card, rules) {
  const onTurn = view.turn === view.seat && (view.phase === "turn" || view.phase === "drawn");
  if (!onTurn && !rules.jump_in) return [];
  const hand = view.hand ?? [];
  const copies = rules.twins && !view.drawn ? hand.filter((held) => held === card).length : 1;
  const others = [...view.counts.keys()].filter((seat) => seat !== view.seat && !view.left.includes(seat));
  return Array.from({ length: copies }, (_, index) => index + 1).flatMap((count) => {
    /** @type {Option} */
    const way = { type: onTurn ? "play" : "jump_in", card, count };
    if (card[0] === "W") return COLOURS.map((colour) => ({ ...way, colour }));
    const swaps = rules.seven_zero && card[1] === "7" && hand.length > count;
    return swaps ? others.map((target) => ({ ...way, target })) : [way];
  });
}

/**
 * A jump-in has no time for questions: every twin, the colour held most, the smallest hand.
 * @param {View} view @param {Option[]} ways
 */
export function quickest(view, ways) {
  const worth = (/** @type {Option} */ way) =>
    (way.count ?? 1) * 1000 +
    (view.hand ?? []).filter((card) => card[0] === way.colour).length -
    (view.counts[way.target ?? -1] ?? 0);
  return ways.reduce((best, way) => (worth(way) > worth(best) ? way : best));
}

/** Why a dimmed card was not sent. @param {View} view @param {string} card @param {Record<string, any>} rules */
export function whyNot(view, card, rules) {
  if (view.paused === "organiser") return gettext("The organiser has paused the match.");
  if (view.turn !== view.seat || view.phase === "closing") {
    if (!rules.jump_in) return gettext("It isn't your turn.");
    return card === view.top
      ? gettext("You can't jump in on your own card, nor once someone has moved.")
      : gettext("It isn't your turn, and only the very same card as the top card can jump in.");
  }
  if (view.phase === "colour") return gettext("Name the colour first.");
  if (view.drawn && card !== view.drawn) return misfit("drawn_card_only");
  if (view.debt) return misfit("stacking");
  const guarded =
    rules.guard_draw_cards && view.top[1] === "D" && (card[0] === "W" || (view.top === "WD" && card[1] === "D"));
  return misfit(guarded ? "guard" : "no_match");
}
