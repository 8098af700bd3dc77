// The shapes that the server sends. docs/api.md describes them.

/**
 * @typedef {object} Option A command, complete but for `id` and `seen`.
 * @property {string} type
 * @property {string} [card]
 * @property {number} [count]
 * @property {string} [colour]
 * @property {number} [target]
 * @property {number} [not_before]
 * @property {boolean} [uno]
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {string[] | null} hand
 * @property {string | null} drawn
 * @property {Option[]} options
 * @property {number[]} counts
 * @property {string} top
 * @property {string | null} colour
 * @property {number | null} turn
 * @property {number} direction
 * @property {number} debt
 * @property {"turn" | "drawn" | "colour" | "closing" | "round_over" | "match_over"} phase
 * @property {number[]} totals
 * @property {number[] | null} places
 * @property {number} round
 * @property {number} dealer
 * @property {number} pile
 * @property {number} now
 * @property {number | null} deadline
 * @property {boolean[]} called
 * @property {boolean[]} away
 * @property {number[]} left
 * @property {number[]} ready
 * @property {"absence" | "organiser" | null} paused
 * @property {boolean} bell
 * @property {number | null} winner
 * @property {number[] | null} points
 * @property {string[][] | null} hands
 */

/** @typedef {{type: string} & Record<string, any>} GameEvent */
/** @typedef {{seq: number, events: GameEvent[], view: View}} Frame */
/** @typedef {{name: string, bot?: string | null, is_bot?: boolean, online?: boolean}} Player */

/**
 * @typedef {object} Table
 * @property {Record<string, any>} rules
 * @property {boolean} hints
 * @property {Player[]} players
 * @property {number | null} you
 * @property {string | null} rematch
 */

export {};
