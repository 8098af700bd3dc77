// The table's sounds. They are synthesised, so there is nothing to download.
import { countOf } from "./moments.js";
import { dealingGap } from "./motion.js";

/**
 * Times are in seconds. The pitch slides to `to`, if there is one.
 * @typedef {{hertz: number, start: number, length: number, wave: OscillatorType, to?: number}} Note
 */

const VOLUMES = { sine: 0.2, triangle: 0.16, square: 0.05, sawtooth: 0.06, custom: 0 };
const MOST_TICKS = 12;

/** @param {OscillatorType} wave @param {number[]} pitches @param {number} gap @param {number} length @returns {Note[]} */
function run(wave, pitches, gap, length, start = 0) {
  return pitches.map((hertz, step) => ({ hertz, start: start + step * gap, length, wave }));
}

/** @param {OscillatorType} wave @param {number} hertz @param {number} to @param {number} length @returns {Note} */
function slide(wave, hertz, to, length, start = 0) {
  return { hertz, to, start, length, wave };
}

export const TUNES = {
  played: [slide("triangle", 420, 180, 0.07)],
  hurry: run("triangle", [880], 0, 0.05),
  turn: run("triangle", [587, 880], 0.1, 0.2, 0.1),
};

/** @type {Record<import("./moments.js").Moment["kind"], (count: number) => Note[]>} */
const FANFARES = {
  uno: () => [...run("square", [784, 1047], 0.13, 0.16), ...run("triangle", [1047, 1319, 1568], 0, 0.5, 0.13)],
  catch: () => [slide("sine", 1500, 2300, 0.09), slide("sine", 1500, 2500, 0.25, 0.12)],
  miss: () => [slide("sawtooth", 311, 294, 0.2), slide("sawtooth", 277, 196, 0.45, 0.2)],
  jump: () => [slide("square", 220, 1320, 0.16), slide("sine", 160, 50, 0.2, 0.16)],
  // A semitone higher for each card owed.
  stack: (count) => {
    const root = 196 * 2 ** (Math.min(count, 24) / 12);
    return run("sawtooth", [root, root * 1.26, root * 1.5], 0.07, 0.2);
  },
  penalty: () => run("triangle", [233, 175], 0.15, 0.3),
  swap: () => [slide("sine", 300, 1000, 0.45), slide("triangle", 1000, 300, 0.45)],
  bluff: () => [...run("triangle", [147, 147, 147], 0.07, 0.06), ...run("sawtooth", [466, 659], 0, 0.5, 0.24)],
  fair: () => [...run("triangle", [147, 147, 147], 0.07, 0.06), ...run("sine", [659, 523], 0.15, 0.35, 0.24)],
  win: () => [...run("square", [523, 659, 784], 0.11, 0.14), ...run("triangle", [523, 784, 1047, 1319], 0, 0.9, 0.33)],
};

/**
 * All that a step sounds like: a card's slap, a tick for each card dealt, and its moment's own tune.
 * @param {import("./types.js").GameEvent[]} events @param {import("./moments.js").Moment | null} moment
 */
export function tuneOf(events, moment) {
  const notes = events.flatMap((event) => {
    if (event.type !== "drew" && event.type !== "penalised") return event.type === "played" ? TUNES.played : [];
    const pitches = Array.from({ length: Math.min(countOf(event), MOST_TICKS) }, (_, step) => 196 + step * 14);
    return run("triangle", pitches, dealingGap(countOf(event)) / 1000, 0.07);
  });
  return moment ? [...notes, ...FANFARES[moment.kind](moment.count ?? 0)] : notes;
}

/** Returns the node that it all goes through, so that it can be cut off. @param {AudioContext} audio @param {Note[]} notes */
export function synthesise(audio, notes) {
  const output = audio.createGain();
  output.connect(audio.destination);
  for (const { hertz, to, start, length, wave } of notes) {
    const at = audio.currentTime + start;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.type = wave;
    tone.frequency.setValueAtTime(hertz, at);
    if (to) tone.frequency.exponentialRampToValueAtTime(to, at + length);
    volume.gain.setValueAtTime(VOLUMES[wave], at);
    volume.gain.exponentialRampToValueAtTime(0.002, at + length);
    tone.connect(volume).connect(output);
    tone.start(at);
    tone.stop(at + length);
  }
  return output;
}
