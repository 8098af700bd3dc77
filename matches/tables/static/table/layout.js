// How a board of a given size lays out a given number of seats. Container queries would do it, but not below iOS 16.

/** How many opponents sit on each side, by their number. The rest sit along the top. */
const ON_EACH_SIDE = {
  narrow: [0, 0, 0, 1, 1, 1, 2, 2, 3, 3],
  broad: [0, 0, 0, 1, 1, 1, 2, 2, 2, 2],
};
const ROOM_FOR_FIVE = 512;
/** The room that a seat needs, in its own em. */
const [SEAT_WIDTH, SEAT_HEIGHT] = [8.5, 6.2];

/** @param {number} least @param {number} value @param {number} most */
function clamp(least, value, most) {
  return Math.round(Math.max(least, Math.min(value, most)) * 10) / 10;
}

/**
 * `text` and `seat` are the font sizes of the board and of an opponent's seat, which size all the rest.
 * @param {number} width @param {number} height @param {number} opponents
 */
export function layoutOf(width, height, opponents) {
  let shape = width >= 704 ? "wide" : "tall";
  if (height < 480 && width >= (height * 4) / 3) shape = "sideways";
  const text = shape === "sideways" ? 15 : clamp(15, Math.min(width * 0.041, height * 0.023), 20);
  const arena = shape === "sideways" ? [Math.max(width / 2, width - 22 * text), height] : [width, (height - 38) * 0.6];
  const side = ON_EACH_SIDE[arena[0] >= ROOM_FOR_FIVE && arena[0] > arena[1] ? "broad" : "narrow"][opponents];
  const across = Math.max(opponents - 2 * side + 0.1, side ? 3.3 : 1.8);
  const down = Math.max((side + 1) * 1.08, 3.2);
  const seat = clamp(12, Math.min(arena[0] / across / SEAT_WIDTH, arena[1] / down / SEAT_HEIGHT), 24);
  return { shape, side, text, seat };
}
