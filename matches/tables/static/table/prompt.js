// The line that says what the table is waiting for.
import { gettext, interpolate } from "../site/i18n.js";
import { offered } from "./ways.js";

/**
 * @param {import("./types.js").View} view @param {string[]} names
 * @param {boolean} hints whether it may tell what fits @param {boolean} [armed] whether the next play carries the call
 */
export function prompt(view, names, hints, armed = false) {
  const { seat, turn, phase, debt } = view;
  if (phase === "match_over") return gettext("The match is over.");
  if (view.paused === "organiser") return gettext("The organiser has paused the match.");
  if (seat !== null && view.left.includes(seat)) return gettext("You are out of this match.");
  if (seat !== null && view.eliminated.includes(seat)) return gettext("You are eliminated, and can stay to watch.");
  if (seat !== null && view.away[seat]) return gettext("You are away");
  if (view.paused) return gettext("Everyone is away, so the match is paused.");
  if (phase === "round_over") return gettext("The round is over.");
  if (phase === "closing") return gettext("Last chance to jump in!");
  if (turn !== seat) return interpolate(gettext("%(name)s's turn"), { name: names[turn ?? 0] });
  if (phase === "colour") return gettext("Name the colour first.");
  if (phase === "drawn") {
    if (!hints) return gettext("Play it if it fits, or pass");
    return offered(view, "play").length ? gettext("Play it, or pass") : gettext("It doesn't fit, so pass");
  }
  if (debt) return interpolate(gettext("You owe %(debt)s cards"), { debt });
  return armed ? gettext("UNO goes with your card") : gettext("Your turn");
}
