// Events and commands in plain words. Every penalty names the rule behind it.
import { gettext, interpolate, ngettext, pgettext } from "../site/i18n.js";
import { cardName, colourName, sorted } from "./cards.js";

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

/** @param {string[]} cards */
export function cardList(cards) {
  return listed(sorted(cards).map(cardName));
}

/** Why a card doesn't fit. @param {string} rule */
export function misfit(rule) {
  switch (rule) {
    case "stacking":
      return gettext("While cards are owed, only a draw card that stacks may be played.");
    case "guard":
      return gettext("At this table a Wild can't go on a draw card, nor one kind of draw card on the other.");
    case "drawn_card_only":
      return gettext("After drawing, only the drawn card may be played.");
    case "not_a_twin":
      return gettext("Only the very same card as the top card can jump in.");
    default:
      return gettext("A card must match the colour in force, or the top card's number or symbol.");
  }
}

/** @param {{card?: string, count?: number, colour?: string}} play */
function laid({ card = "", count = 1, colour }) {
  const cards = count > 1 ? `${cardName(card)} ×${count}` : cardName(card);
  if (card[0] !== "W" || !colour) return cards;
  return interpolate(gettext("%(cards)s, naming %(colour)s"), { cards, colour: colourName(colour) });
}

/** @param {GameEvent} event */
function taken(event) {
  const count = cardCount(event.count ?? event.cards.length);
  if (!event.cards?.length || event.cards.length > 4) return count;
  return interpolate(gettext("%(count)s (%(cards)s)"), { count, cards: cardList(event.cards) });
}

/** @param {string} reason */
function penalty(reason) {
  return {
    mistake: gettext("%(name)s draws %(cards)s as the penalty for a mistake."),
    caught: gettext("%(name)s draws %(cards)s for not calling UNO."),
    wrong_catch: gettext("%(name)s draws %(cards)s for a wrong catch."),
    bluff: gettext("%(name)s draws %(cards)s for bluffing with a Wild Draw Four."),
    fair_play: gettext("%(name)s draws %(cards)s for challenging a fair Wild Draw Four."),
    last_card: gettext("%(name)s draws %(cards)s, because the round ended on a draw card."),
  }[reason];
}

/** @param {string} reason */
export function ending(reason) {
  const endings = {
    target: gettext("The target score was reached."),
    last_seat: gettext("Everyone else has left."),
    blocked: gettext("Three rounds in a row were blocked."),
    length: gettext("The match reached its greatest length."),
    bell: gettext("Time was called."),
    organiser: gettext("The organiser ended the match."),
  };
  return endings[/** @type {keyof typeof endings} */ (reason)] ?? "";
}

/**
 * Each gives the sentences for its event, with `%(name)s` and `%(target)s` still to fill, and any other values.
 * @type {Record<string, (event: GameEvent, names: string[]) => [(string | false | undefined)[], object?]>}
 */
const SENTENCES = {
  match_started: () => [[gettext("The match begins.")]],
  position_set: () => [[gettext("Play begins from a given position.")]],
  round_dealt: ({ round, dealer }, names) => [
    [gettext("Round %(round)s: %(name)s deals.")],
    { round, name: names[dealer] },
  ],
  starter_returned: () => [[gettext("A Wild Draw Four can't start a round, and goes back into the pile.")]],
  starter_turned: ({ card }) => [[gettext("The first card is %(card)s.")], { card: cardName(card) }],
  colour_chosen: ({ colour }) => [[gettext("%(name)s names %(colour)s.")], { colour: colourName(colour) }],
  played: (event, names) => [
    [
      event.jump ? gettext("%(name)s jumps in with %(cards)s!") : gettext("%(name)s plays %(cards)s."),
      event.skipped.length > 0 && gettext("Skipped: %(skipped)s."),
      event.debt > 0 && gettext("%(debt)s cards are owed."),
    ],
    {
      cards: laid(/** @type {object} */ (event)),
      debt: event.debt,
      skipped: listed(event.skipped.map((/** @type {number} */ seat) => names[seat])),
    },
  ],
  hands_moved: ({ target }) => [
    [target === null ? gettext("Every hand moves one seat on.") : gettext("%(name)s swaps hands with %(target)s.")],
  ],
  reshuffled: () => [[gettext("The discards are shuffled into a new pile.")]],
  drew: (event) => [
    [
      (event.count ?? event.cards.length)
        ? gettext("%(name)s draws %(cards)s.")
        : gettext("%(name)s finds no card left to draw."),
    ],
    { cards: taken(event) },
  ],
  passed: () => [[gettext("%(name)s passes.")]],
  challenged: ({ bluff, hand }) => [
    [
      bluff
        ? gettext("%(name)s challenges %(target)s: it was a bluff!")
        : gettext("%(name)s challenges %(target)s, but it was no bluff."),
      hand?.length > 0 && gettext("The hand: %(cards)s."),
    ],
    { cards: cardList(hand ?? []) },
  ],
  penalised: (event) => [[penalty(event.reason)], { cards: taken(event) }],
  mistaken: ({ card, rule }) => [
    card
      ? [gettext("%(name)s tries %(card)s, which doesn't fit."), misfit(rule)]
      : [gettext("%(name)s tries a card that doesn't fit.")],
    { card: card && cardName(card) },
  ],
  called: () => [[gettext("%(name)s calls UNO!")]],
  accused: ({ owed }) => [
    [owed ? gettext("%(name)s catches %(target)s!") : gettext("%(name)s tries to catch %(target)s, who owed no call.")],
  ],
  closing_opened: ({ winner }, names) => [
    [gettext("%(name)s is out. Last chance to jump in!")],
    { name: names[winner] },
  ],
  round_ended: ({ round, winner, points }, names) => [
    winner === null
      ? [gettext("Round %(round)s is blocked: nobody scores.")]
      : [gettext("%(name)s wins round %(round)s."), points[winner] > 0 && gettext("Points won: %(points)s.")],
    { round, name: names[winner], points: points[winner] },
  ],
  timed_out: ({ away }) => [
    [away ? gettext("%(name)s is away, and is played for.") : gettext("%(name)s runs out of time, and is played for.")],
  ],
  returned: ({ was_away }) => [[was_away && gettext("%(name)s is back.")]],
  left: ({ reason }) => [
    [
      reason === "resigned" && gettext("%(name)s resigns."),
      reason === "disqualified" && gettext("%(name)s is disqualified."),
      reason === "no_show" && gettext("%(name)s did not turn up."),
    ],
  ],
  paused: ({ by }) => [
    [
      by === "organiser"
        ? gettext("The organiser has paused the match.")
        : gettext("Everyone is away, so the match is paused."),
    ],
  ],
  resumed: () => [[gettext("Play goes on.")]],
  clock_set: ({ reason }) => [
    [
      reason === "outage" && gettext("The server is back, and the turn's clock starts again."),
      reason === "added" && gettext("The organiser adds time to the turn."),
    ],
  ],
  bell_rung: () => [[gettext("Time is called: this is the last round.")]],
  match_ended: ({ reason, places }, names) => [
    [ending(reason), gettext("First place: %(winners)s.")],
    { winners: listed(names.filter((_, seat) => places[seat] === 1)) },
  ],
  match_abandoned: () => [[gettext("The match is abandoned, with no result.")]],
};

/** Sentences side by side. Chinese puts no space between them. @param {string[]} sentences */
export function joined(sentences) {
  return sentences.reduce((text, next) => (/(^|[。！？])$/.test(text) ? text + next : `${text} ${next}`), "");
}

/** Null for an event that is only bookkeeping. @param {GameEvent} event @param {string[]} names */
export function describe(event, names) {
  const [sentences = [], values = {}] = SENTENCES[event.type]?.(event, names) ?? [];
  const text = joined(sentences.filter((sentence) => typeof sentence === "string"));
  return interpolate(text, { name: names[event.seat], target: names[event.target], ...values }) || null;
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
