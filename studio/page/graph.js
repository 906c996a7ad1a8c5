// A strip of stacked bars over time, with the present at its right.

import { find } from "./dom.js";

/** @typedef {{start: number, end: number, values: number[]}} Bar Its ends run from 0 to 1. */

const RULE_COLOUR = "#ffffff26";
const LABEL_COLOUR = "#c9cddb";

export class Graph {
  #canvas;
  #context;

  /** @param {string} selector */
  constructor(selector) {
    this.#canvas = find(selector, HTMLCanvasElement);
    this.#context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  }

  /**
   * @param {Bar[]} bars
   * @param {string[]} colours For each of a bar's values, from the bottom.
   * @param {number} top The value at the top of the graph.
   * @param {{value: number, label: string}[]} rules
   */
  draw(bars, colours, top, rules = []) {
    const [canvas, context, ratio] = [this.#canvas, this.#context, devicePixelRatio];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    /** @param {number} value */
    const yOf = (value) => Math.round(height * (1 - value / top));

    const columns = bars
      .map(({ start, end, values }) => ({ left: Math.round(start * width), right: Math.round(end * width), values, base: 0 }))
      .filter(({ left, right }) => left < right);
    colours.forEach((colour, layer) => {
      context.fillStyle = colour;
      for (const column of columns) {
        const bottom = yOf(column.base);
        column.base += column.values[layer];
        const tall = bottom - yOf(column.base);
        if (tall > 0) context.fillRect(column.left, bottom - tall, column.right - column.left, tall);
      }
    });

    context.font = `${10 * ratio}px system-ui, sans-serif`;
    for (const { value, label } of rules) {
      context.fillStyle = RULE_COLOUR;
      context.fillRect(0, yOf(value), width, 1);
      const [x, y] = [4 * ratio, yOf(value) - 3 * ratio];
      Object.assign(context, { fillStyle: LABEL_COLOUR, strokeStyle: "#0f1118", lineWidth: 3 * ratio, lineJoin: "round" });
      context.strokeText(label, x, y);
      context.fillText(label, x, y);
    }
  }
}
