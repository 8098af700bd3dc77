// Every hand face up beside its seat. The bottom seat's is where a player's own would be.
import { cardElement, chipElement, sorted } from "../table/cards.js";
import { el } from "../table/dom.js";

/** How many seats leave room for whole cards, by the board's shape. @type {Record<string, number>} */
const MOST_WITH_WHOLE_CARDS = { wide: 4, tall: 3, sideways: 2 };

/** Call it once the board is drawn. @param {import("../table/board.js").Board} board @param {string[][] | null} hands */
export function layOpen(board, hands) {
  const { element, seats, anchor } = board;
  for (const old of element.querySelectorAll(".open-hand")) old.remove();
  // Very long hands make it scroll.
  element.tabIndex = hands ? 0 : -1;
  const make = seats.length > MOST_WITH_WHOLE_CARDS[element.dataset.shape ?? "tall"] ? chipElement : cardElement;
  for (const [seat, hand] of (hands ?? []).entries()) {
    if (seat !== anchor) seats[seat].element.append(el("div", "open-hand", ...sorted(hand).map(make)));
  }
}
