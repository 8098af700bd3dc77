// Getting a player's attention: sounds, which are synthesised, and the tab's title and icon.
import { gettext } from "../site/i18n.js";
import { byId } from "./dom.js";
import { preference } from "./stored.js";

/** Each note is [hertz, start, length], in seconds. @type {Record<string, number[][]>} */
const TUNES = {
  played: [[330, 0, 0.07]],
  drew: [[196, 0, 0.09]],
  hurry: [[880, 0, 0.05]],
  turn: [
    [587, 0.1, 0.12],
    [880, 0.2, 0.25],
  ],
  called: [
    [784, 0, 0.1],
    [1047, 0.1, 0.3],
  ],
  penalised: [
    [233, 0, 0.15],
    [175, 0.15, 0.3],
  ],
  round_ended: [523, 659, 784, 1047].map((hertz, step) => [hertz, step * 0.11, 0.3]),
};

export class Alerts {
  enabled = preference("sounds");
  title = document.title;
  icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  usualIcon = this.icon.href;
  onTurn = false;
  /** @type {AudioContext | undefined} */
  audio;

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

  /** @param {string} name */
  sound(name) {
    const { audio } = this;
    if (!this.enabled.checked || audio?.state !== "running") return;
    for (const [hertz, start, length] of TUNES[name] ?? []) {
      const at = audio.currentTime + start;
      const [tone, volume] = [audio.createOscillator(), audio.createGain()];
      tone.type = "triangle";
      tone.frequency.value = hertz;
      volume.gain.setValueAtTime(0.16, at);
      volume.gain.exponentialRampToValueAtTime(0.001, at + length);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + length);
    }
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
