// A table at a set position: the live table's board and controls, with a judge in place of the socket.
import { Alerts } from "../table/alerts.js";
import { Board } from "../table/board.js";
import { Controls } from "../table/controls.js";
import { byId, el } from "../table/dom.js";
import { keepingFocus, listenToKeys } from "../table/keys.js";
import { momentOf } from "../table/moments.js";
import { showPlays } from "../table/record.js";

/** @typedef {import("../table/types.js").LiveFrame} LiveFrame */
/** @typedef {import("../table/types.js").Option} Option */

/** Between the frames of one answer, so that each move can be followed. */
const PAUSE_MS = 1000;

export class SetTable {
  /** Commands that wait for the judge, oldest first. @type {(Option & {seen: number})[]} */
  pending = [];
  alerts = new Alerts("");

  /**
   * @param {import("../table/types.js").Table} table
   * @param {(command: Option) => Promise<boolean>} judge shows what a command caused, and says if it was taken
   * @param {(text: string) => void} warn is told why a card doesn't fit
   */
  constructor(table, judge, warn) {
    this.players = table.players;
    this.judge = judge;
    this.board = new Board(byId("board"), { interactive: true });
    this.controls = new Controls(this.board, this, table, warn);
    this.board.news.append(byId("plays"));
    listenToKeys(this.controls);
  }

  /** No catch is too early. */
  now() {
    return Date.now();
  }

  /** @param {Option} option @param {number} seen */
  send(option, seen) {
    if (this.pending.push({ ...option, seen }) === 1) this.work();
  }

  /** As at a live table, a tap that was aimed at the table as it stood before does nothing, unless it is the call. */
  async work() {
    while (this.pending.length) {
      const { seen, ...command } = this.pending[0];
      const taken = (seen === this.controls.seq || command.type === "uno") && (await this.judge(command));
      this.pending.shift();
      this.controls.settled(command, taken);
    }
  }

  /** Shows a position without playing what led to it. @param {LiveFrame} frame */
  set(frame) {
    this.draw({ ...frame, events: [] });
  }

  /** @param {LiveFrame[]} frames */
  async play(frames) {
    for (const [index, frame] of frames.entries()) {
      if (index) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      this.controls.note(frame);
      showPlays(frame, this.players);
      this.draw(frame);
      this.alerts.soundStep(frame.events, momentOf(frame.events, frame.view));
      byId("announcer").append(el("p", "", frame.sentences.flat().join(" ")));
    }
  }

  /** @param {LiveFrame} frame */
  draw(frame) {
    const { board, controls, players } = this;
    const names = players.map(({ name }) => name);
    keepingFocus(board, () => {
      board.draw(frame.view, { players, events: frame.events });
      controls.show(frame, names);
    });
    byId("board").dataset.seq = String(frame.seq);
  }
}
