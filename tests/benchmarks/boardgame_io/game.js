// UNO-sized 4-seat game: 108 cards, secret hands and deck, one move per turn, redeal when a hand empties.
// No UNO call, challenge or scoring. Undo is off, which is the cheaper setting for boardgame.io.
const { INVALID_MOVE } = require("boardgame.io/core");
const DECK = [];
for (const c of "rgby") {
  DECK.push(`${c}0`, "wW", "wF");
  for (const v of "123456789SRD") DECK.push(c + v, c + v);
}
const playable = (card, top, color) => card[0] === "w" || card[0] === color || card[1] === top[1];
function deal(random, wins) {
  const deck = random.Shuffle(DECK);
  const hands = [0, 1, 2, 3].map(() => deck.splice(-7));
  const [top] = deck.splice(
    deck.findIndex((c) => /\d/.test(c)),
    1,
  );
  return { deck, hands, discard: [top], color: top[0], dir: 1, wins };
}
function take(G, random, seat, n) {
  while (n--) {
    if (!G.deck.length) G.deck = random.Shuffle(G.discard.splice(0, G.discard.length - 1));
    if (G.deck.length) G.hands[seat].push(G.deck.pop());
  }
}
const after = (G, seat, n) => (seat + n * G.dir + 8) % 4;
function play({ G, playerID, events, random }, card, color) {
  const seat = +playerID,
    hand = G.hands[seat],
    i = hand.indexOf(card);
  if (i < 0 || !playable(card, G.discard.at(-1), G.color)) return INVALID_MOVE;
  hand.splice(i, 1);
  G.discard.push(card);
  G.color = card[0] === "w" ? color : card[0];
  if (card[1] === "R") G.dir = -G.dir;
  take(G, random, after(G, seat, 1), { D: 2, F: 4 }[card[1]] || 0);
  events.endTurn({ next: String(after(G, seat, "SDF".includes(card[1]) ? 2 : 1)) });
  if (!hand.length) {
    G.wins[seat]++;
    Object.assign(G, deal(random, G.wins));
  }
}
function draw({ G, playerID, events, random }) {
  take(G, random, +playerID, 1);
  events.endTurn({ next: String(after(G, +playerID, 1)) });
}
exports.playable = playable;
exports.game = {
  name: "uno",
  minPlayers: 4,
  maxPlayers: 4,
  disableUndo: true,
  setup: ({ random }) => deal(random, [0, 0, 0, 0]),
  moves: { play: { move: play, client: false }, draw: { move: draw, client: false } },
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID] || [],
    counts: G.hands.map((h) => h.length),
    deckSize: G.deck.length,
    top: G.discard.at(-1),
    color: G.color,
    dir: G.dir,
    wins: G.wins,
  }),
};
