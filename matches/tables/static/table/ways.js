// Picking among the commands that the server offers.

/** @typedef {import("./types.js").View} View */
/** @typedef {import("./types.js").Option} Option */

/** @param {View} view @param {string} type */
export function offered(view, type) {
  return view.options.filter((option) => option.type === type);
}

/**
 * What a tap on a card may send. With hints off, one that doesn't fit asks the same questions as one that does.
 * @param {import("./types.js").Choices} choices @param {string} card @param {boolean} hints
 */
export function waysToLay({ cards }, card, hints) {
  const choice = cards[card];
  return choice && (choice.fits || !hints) ? choice.ways : [];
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
