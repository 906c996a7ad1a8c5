// The console's picture, with each of its pixels a whole number of the display's.

/** @import { Welcome } from "./protocol.js" */
import { element, find } from "./dom.js";
import { PIXEL_BITS } from "./protocol.js";

export class Screen {
  #stage = element("#stage");
  #canvas = find("#screen", HTMLCanvasElement);
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #image = new ImageData(this.#canvas.width, this.#canvas.height);
  #colours = new Uint32Array();

  constructor() {
    new ResizeObserver(() => this.#fit()).observe(this.#stage);
    this.#followPixelRatio();
  }

  /** @param {Welcome} welcome */
  welcome({ rgb }) {
    this.#colours = new Uint32Array(Uint8Array.from(rgb.flatMap((colour) => [...colour, 255])).buffer);
  }

  /** @param {Uint16Array} runs */
  draw(runs) {
    const image = new Uint32Array(this.#image.data.buffer);
    let start = 0;
    for (const run of runs) {
      const end = start + (run >> PIXEL_BITS) + 1;
      image.fill(this.#colours[run % (1 << PIXEL_BITS)], start, end);
      start = end;
    }
    this.#context.putImageData(this.#image, 0, 0);
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  /** The ratio changes with the zoom, and from one display to another. */
  #followPixelRatio() {
    this.#fit();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }

  #fit() {
    const room = this.#stage.getBoundingClientRect();
    const { width, height, style } = this.#canvas;
    const ratio = devicePixelRatio;
    const scale = Math.max(1, Math.floor(ratio * Math.min(room.width / width, room.height / height)));
    /** @type {(start: number, space: number, pixels: number) => string} */
    const centred = (start, space, pixels) =>
      `${Math.round(ratio * (start + space / 2) - (scale * pixels) / 2) / ratio - start}px`;
    style.width = `${(scale * width) / ratio}px`;
    style.height = `${(scale * height) / ratio}px`;
    style.left = centred(room.left, room.width, width);
    style.top = centred(room.top, room.height, height);
  }
}
