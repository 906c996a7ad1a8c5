// The console's two pads, from the keyboard and gamepads, and the drawing of the first.

/** @import { Send } from "./protocol.js" */
import { element } from "./dom.js";

/** In the order of their bits. `gamepad` lists buttons of the standard layout. */
const BUTTONS = [
  { name: "a", keys: ["x", "KeyX"], gamepad: [1, 3] },
  { name: "b", keys: ["z", "KeyZ"], gamepad: [0, 2] },
  { name: "select", keys: ["Space"], gamepad: [8] },
  { name: "start", keys: ["Enter", "NumpadEnter"], gamepad: [9] },
  { name: "up", keys: ["ArrowUp"], gamepad: [12], stick: { axis: 1, sign: -1 } },
  { name: "down", keys: ["ArrowDown"], gamepad: [13], stick: { axis: 1, sign: 1 } },
  { name: "left", keys: ["ArrowLeft"], gamepad: [14], stick: { axis: 0, sign: -1 } },
  { name: "right", keys: ["ArrowRight"], gamepad: [15], stick: { axis: 0, sign: 1 } },
];
/** A real D-pad cannot hold both of a pair, and games rely on that. */
const OPPOSITES = [0x30, 0xc0];
const STICK_THRESHOLD = 0.5;
const POLL_MILLISECONDS = 4;

export class Pads {
  #send;
  /** @type {Map<string, number>} The bit that each key is holding. */
  #keys = new Map();
  #sent = [0, 0];
  /** @type {number | undefined} */
  #polling;
  #drawn = BUTTONS.map(({ name }) => element(`#pad [data-button="${name}"]`));

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keyup", (event) => {
      // macOS reports no other key's release while Command is down.
      if (event.key === "Meta") this.#keys.clear();
      this.#keys.delete(event.code);
      this.#update();
    });
    addEventListener("blur", () => {
      this.#keys.clear();
      this.#update();
    });
    for (const change of ["gamepadconnected", "gamepaddisconnected"]) {
      addEventListener(change, () => {
        clearInterval(this.#polling);
        if (navigator.getGamepads().some(Boolean)) this.#polling = setInterval(() => this.#update(), POLL_MILLISECONDS);
        this.#update();
      });
    }
  }

  /** A new connection starts with nothing held. */
  welcome() {
    this.#sent = [0, 0];
    this.#update();
  }

  /**
   * Goes by the letter on the key if that is the pad's, and otherwise by the key's place.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it is one of the pad's keys.
   */
  press({ key, code }) {
    const bit = [key.toLowerCase(), code]
      .map((name) => BUTTONS.findIndex(({ keys }) => keys.includes(name)))
      .find((index) => index >= 0);
    if (bit === undefined) return false;
    this.#keys.set(code, 1 << bit);
    this.#update();
    return true;
  }

  /** @param {number} held The buttons that the console saw. */
  show(held) {
    this.#drawn.forEach((button, bit) => button.classList.toggle("held", (held & (1 << bit)) !== 0));
  }

  #update() {
    const [first = 0, second = 0] = navigator.getGamepads().flatMap((pad) => (pad ? [heldOn(pad)] : []));
    const withKeys = [...this.#keys.values()].reduce((held, bit) => held | bit, first);
    const pads = [withKeys, second].map(withoutOpposites);
    if (pads.some((held, pad) => held !== this.#sent[pad])) this.#send({ type: "hold", pads });
    this.#sent = pads;
  }
}

/** @param {Gamepad} pad */
function heldOn({ buttons, axes }) {
  return BUTTONS.reduce((held, { gamepad, stick }, bit) => {
    const isLeant = stick && axes[stick.axis] * stick.sign > STICK_THRESHOLD;
    return isLeant || gamepad.some((index) => buttons[index]?.pressed) ? held | (1 << bit) : held;
  }, 0);
}

/** @param {number} held */
function withoutOpposites(held) {
  return OPPOSITES.reduce((rest, pair) => ((rest & pair) === pair ? rest & ~pair : rest), held);
}
