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
 * @property {number[]} eliminated
 * @property {number[] | null} teams each seat's team, or null where there are no partners
 * @property {number[]} ready
 * @property {"absence" | "organiser" | null} paused
 * @property {boolean} bell
 * @property {number | null} winner
 * @property {number[] | null} points
 * @property {string[][] | null} hands
 */

/**
 * @typedef {object} Played
 * @property {"played"} type
 * @property {number} seat
 * @property {string} card
 * @property {number} count
 * @property {string} colour
 * @property {boolean} jump
 * @property {number} debt
 * @property {number[]} skipped
 * @property {boolean | null} [bluff]
 */

/**
 * @typedef {object} Took A viewer gets `count`, and a replay with every hand open gets `cards` instead.
 * @property {"drew" | "penalised"} type
 * @property {number} seat
 * @property {number} debt
 * @property {number} [count]
 * @property {string[]} [cards]
 */

/**
 * The events that scripts look into. Any other shows only through its sentences and the view.
 * @typedef {Played
 *   | Took
 *   | {type: "round_dealt", left: number[], counts?: number[]}
 *   | {type: "starter_turned", card: string}
 *   | {type: "hands_moved", seat: number, target: number | null, moves: number[][]}
 *   | {type: "challenged", seat: number, target: number, bluff: boolean, hand?: string[]}
 *   | {type: "accused", seat: number, target: number, owed: boolean}
 *   | {type: "called" | "passed" | "timed_out" | "left", seat: number}
 *   | {type: "round_ended", round: number, winner: number | null, points: number[]}
 *   | {type: "eliminated", seats: number[]}
 *   | {type: "match_ended", reason: string}} GameEvent
 */

/**
 * @typedef {object} Frame
 * @property {number} seq
 * @property {GameEvent[]} events
 * @property {string[][]} sentences for each event
 * @property {View} view
 */

/**
 * @typedef {object} Choices What the rules make of a seat's hand, so that no script need know them.
 * @property {Record<string, {fits: boolean, ways: Option[], reason: string | null}>} cards
 * @property {boolean} may_try_draw
 * @property {number[]} sure_catches
 * @property {number} wrong_catch how many cards one costs
 */

/** @typedef {Frame & {moved: boolean, choices: Choices}} LiveFrame */
/** @typedef {{id: number, seat: number, text: string, reaction: string}} ChatMessage */
/** @typedef {{table?: Table, chat?: ChatMessage, chat_deleted?: number}} SocialFrame */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} [short_name]
 * @property {string | null} [face]
 * @property {string | null} [bot] a built-in bot's level
 * @property {string | null} [bot_label] that level in words, such as "Easy bot"
 * @property {boolean} [always_calls]
 * @property {boolean} [is_bot]
 * @property {boolean} [online]
 */

/**
 * @typedef {object} Table
 * @property {{rounds: number, turn_seconds: number}} rules
 * @property {boolean} hints
 * @property {boolean} race
 * @property {boolean} untimed
 * @property {Player[]} players
 * @property {number | null} you
 * @property {string | null} rematch
 * @property {{until: number | null, paused: boolean, absent: number[], left: number[]} | null} waiting
 */

/**
 * @typedef {object} Sender Where the controls' commands go: a match's socket, or the judge of a set position.
 * @property {(Option & {seen: number})[]} pending
 * @property {(option: Option, seen: number) => void} send
 * @property {() => number} now
 */

export {};
