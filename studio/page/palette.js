// The four entries of a palette, and the NES's colours to choose each from.

/** @import { Send, Welcome } from "./protocol.js" */
import { Choices } from "./choices.js";
import { button } from "./dom.js";

const ENTRIES = ["Background", "Dark", "Middle", "Light"];
/** Each row's last two colours are black. So is $0D, but it upsets televisions, and $0F stands in. */
const PAINTS = Array.from({ length: 64 }, (_, colour) => colour)
  .filter((colour) => colour % 16 < 14)
  .map((colour) => (colour === 0x0d ? 0x0f : colour));

export class Palette {
  /** @type {Welcome["rgb"]} */
  #rgb = [];
  /** @type {number[]} */
  #palette = [];
  #entry = ENTRIES.length - 1;
  /** @type {Choices<number>} */
  #entries;
  /** @type {Choices<number>} */
  #paints;

  /** @param {Send} send */
  constructor(send) {
    this.#entries = new Choices("#entries", (entry) => {
      this.#entry = entry;
      this.#draw();
    });
    this.#paints = new Choices("#paints", (paint) => {
      this.#palette[this.#entry] = paint;
      send({ type: "set", setting: { palette: this.#palette } });
    });
    button("#auto-palette").onclick = () => send({ type: "set", setting: { palette: null } });
  }

  /**
   * @param {Welcome} welcome
   * @param {number[] | null} chosen
   * @param {number[]} automatic
   */
  show({ rgb }, chosen, automatic) {
    this.#rgb = rgb;
    this.#palette = [...(chosen ?? automatic)];
    button("#auto-palette").disabled = chosen === null;
    this.#draw();
  }

  #draw() {
    /** @param {number} paint */
    const css = (paint) => `rgb(${this.#rgb[paint]})`;
    /** @param {number} paint */
    const hex = (paint) => `$${paint.toString(16).toUpperCase().padStart(2, "0")}`;
    const entries = ENTRIES.map((name, value) => ({ value, name, colour: css(this.#palette[value]) }));
    const paints = PAINTS.map((value) => ({ value, name: hex(value), colour: css(value) }));
    this.#entries.show(entries, this.#entry);
    this.#paints.show(paints, this.#palette[this.#entry]);
  }
}
