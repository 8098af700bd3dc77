// Every seat has a face: the player's own, or one that the table lends.

/** The pictures in `faces/` that a member can choose. */
export const FACES = "cat panda fox owl frog tiger rabbit bear penguin pig koala chick".split(" ");

/**
 * A lent face follows from the name, so that it is the same on every screen, and is one that no other seat has.
 * @param {import("./types.js").Player[]} players
 */
export function facesOf(players) {
  const taken = new Set(players.map(({ face }) => face));
  return players.map(({ name, face }) => {
    if (face) return face;
    const start = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0);
    const inTurn = FACES.map((_, step) => FACES[(start + step) % FACES.length]);
    const lent = inTurn.find((each) => !taken.has(each)) ?? inTurn[0];
    taken.add(lent);
    return lent;
  });
}

/** @param {string} face @param {string} className */
export function faceElement(face, className) {
  const src = new URL(`../faces/${face}.svg`, import.meta.url).href;
  return Object.assign(new Image(), { className: `portrait ${className}`, alt: "", draggable: false, src });
}
