// Getting a player's attention: sounds, and the tab's title and icon.
import { gettext } from "../site/i18n.js";
import { byId } from "./dom.js";
import { synthesise, TUNES, tuneOf } from "./sounds.js";
import { preference } from "./stored.js";

export class Alerts {
  enabled = preference("sounds");
  title = document.title;
  icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  usualIcon = this.icon.href;
  onTurn = false;
  /** @type {AudioContext | undefined} */
  audio;
  /** @type {AudioNode | undefined} */
  lastMoment;

  /** @param {string} turnIcon */
  constructor(turnIcon) {
    this.turnIcon = turnIcon;
    // Browsers allow sound only once the page has been touched.
    const unlock = () => {
      if (!this.enabled.checked || !window.AudioContext) return;
      this.audio ??= new AudioContext();
      if (this.audio.state !== "running") this.audio.resume().catch(() => {});
    };
    for (const type of ["click", "keydown"]) addEventListener(type, unlock);
    const toggle = byId("toggle-sounds");
    const showToggle = () => toggle.setAttribute("aria-pressed", String(this.enabled.checked));
    toggle.addEventListener("click", () => this.enabled.click());
    this.enabled.addEventListener("change", showToggle);
    showToggle();
  }

  /** @param {"turn" | "hurry"} name */
  sound(name) {
    this.play(TUNES[name]);
  }

  /**
   * A moment's sound cuts off the last one's, as its picture does.
   * @param {import("./types.js").GameEvent[]} events @param {import("./moments.js").Moment | null} moment
   */
  soundStep(events, moment) {
    const output = this.play(tuneOf(events, moment));
    if (!moment) return;
    this.lastMoment?.disconnect();
    this.lastMoment = output;
  }

  /** @param {import("./sounds.js").Note[]} notes */
  play(notes) {
    const { audio } = this;
    return this.enabled.checked && audio?.state === "running" && notes.length ? synthesise(audio, notes) : undefined;
  }

  /** @param {boolean} onTurn */
  showTurn(onTurn) {
    if (onTurn === this.onTurn) return;
    this.onTurn = onTurn;
    document.title = onTurn ? `● ${gettext("Your turn")} · ${this.title}` : this.title;
    this.icon.href = onTurn ? this.turnIcon : this.usualIcon;
    if (!onTurn) return;
    this.sound("turn");
    if (this.audio && this.enabled.checked) navigator.vibrate?.(40);
  }
}
