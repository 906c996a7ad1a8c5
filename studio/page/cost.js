// What the pictures cost: their rate, their tiles, and their cycles by stage.

/** @import { Frame, Picture, Status, Welcome } from "./protocol.js" */
import { element, make, setText } from "./dom.js";
import { Graph } from "./graph.js";
import { size, thousands } from "./words.js";

const GRAPH_SECONDS = 8;
/** The figures are means over this long. */
const MEAN_SECONDS = 2;
const REDRAW_MILLISECONDS = 150;
/** From the bottom of the graph, so that idle time is on top. */
const STAGE_COLOURS = new Map([
  ["upload", "#9d8cff"],
  ["game", "#ff7eb6"],
  ["turn", "#f5c451"],
  ["cull", "#ff8f4d"],
  ["project", "#6fdc8c"],
  ["draw", "#3fa7ff"],
  ["clear", "#7fe3e0"],
  ["other", "#c9cddb"],
  ["wait", "#3a4056"],
]);
const GAUGE_COLOUR = "#56648f";

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export class Cost {
  /** @type {Status | undefined} */
  #status;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {(Picture & {end: number})[]} Each with the number of the frame that showed it. */
  #pictures = [];
  /** @type {{index: number, colour: string, figure: HTMLElement}[]} */
  #stages = [];
  #isDue = false;
  #graphs = { rate: new Graph("#rate-graph"), tiles: new Graph("#tile-graph"), stages: new Graph("#stage-graph") };

  constructor() {
    new ResizeObserver(() => this.#drawSoon()).observe(element("#stage-graph"));
  }

  /** @param {Welcome} welcome */
  welcome({ stages }) {
    this.#pictures = [];
    const rows = stages.map((name, index) => {
      const [figure, colour] = [make("dd", {}), STAGE_COLOURS.get(name) ?? GAUGE_COLOUR];
      const row = make("div", {}, make("dt", {}, name), figure);
      row.style.setProperty("--colour", colour);
      return { index, colour, figure, row, layer: [...STAGE_COLOURS.keys()].indexOf(name) };
    });
    element("#stages").replaceChildren(...rows.map(({ row }) => row));
    this.#stages = rows.sort((one, other) => one.layer - other.layer);
  }

  /** @param {Status} status */
  showStatus(status) {
    if (status.powerOns !== this.#status?.powerOns) this.#pictures = [];
    this.#status = status;
    const { cart } = status;
    setText(element("#size"), cart ? `${size(cart.fileBytes)} ROM · models ${size(cart.modelBytes)}` : "");
    element("#size").title = cart?.board ?? "";
    this.#drawSoon();
  }

  /** @param {Frame} frame */
  addFrame(frame) {
    this.#frame = frame;
    // The first picture's cycles are mostly those of starting up.
    if (frame.picture && frame.picture.frames < frame.number) this.#pictures.push({ ...frame.picture, end: frame.number });
    this.#pictures = this.#within(GRAPH_SECONDS);
    this.#drawSoon();
  }

  /** @param {number} seconds */
  #within(seconds) {
    const start = (this.#frame?.number ?? 0) - seconds * (this.#status?.framesASecond ?? 0);
    return this.#pictures.filter(({ end }) => end > start);
  }

  #drawSoon() {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      this.#isDue = false;
      if (this.#status && this.#frame) this.#draw(this.#status, this.#frame);
    }, REDRAW_MILLISECONDS);
  }

  /**
   * @param {Status} status
   * @param {Frame} frame
   */
  #draw({ cart, framesASecond }, { number, scene }) {
    const [pictures, recent] = [this.#pictures, this.#within(MEAN_SECONDS)];
    const span = GRAPH_SECONDS * framesASecond;
    /** @param {(picture: Picture) => number[]} valuesOf */
    const bars = (valuesOf) =>
      pictures.map((picture) => {
        const end = 1 - (number - picture.end) / span;
        return { start: end - picture.frames / span, end, values: valuesOf(picture) };
      });
    /** @param {(picture: Picture) => number} valueOf */
    const mean = (valueOf) => sum(recent.map(valueOf)) / recent.length;
    /** @type {(target: Element, text: string) => void} */
    const showMean = (target, text) => setText(target, recent.length > 0 ? text : "–");

    showMean(element("#rate"), (framesASecond / mean(({ frames }) => frames)).toFixed(1));
    const rates = bars(({ frames }) => [framesASecond / frames]);
    this.#graphs.rate.draw(rates, [GAUGE_COLOUR], 1.15 * Math.max(1, ...rates.map(({ values }) => values[0])));

    const [style, limit, tiles] = [cart?.scenes[scene]?.style, cart?.tileLimit ?? 1, pictures.at(-1)?.tiles];
    const usesTiles = Boolean(style) && style !== "blocks";
    setText(element("#tiles"), usesTiles ? String(tiles ?? "–") : "–");
    setText(element("#tile-limit"), usesTiles ? `of ${limit} tiles` : "no tile limit");
    element("#tiles").classList.toggle("full", usesTiles && (tiles ?? 0) >= limit);
    this.#graphs.tiles.draw(bars((picture) => [picture.tiles]), [GAUGE_COLOUR], limit);

    showMean(element("#cycles"), thousands(mean(({ cycles }) => sum(cycles))));
    for (const { index, figure } of this.#stages) showMean(figure, thousands(mean(({ cycles }) => cycles[index])));
    const stacks = bars(({ cycles }) => this.#stages.map(({ index }) => cycles[index]));
    const step = ruleStep(Math.max(0, ...stacks.map(({ values }) => sum(values))));
    const rules = [1, 2, 3, 4].map((count) => ({ value: count * step, label: `${(count * step) / 1000}k` }));
    this.#graphs.stages.draw(stacks, this.#stages.map(({ colour }) => colour), 4.6 * step, rules);
  }
}

/**
 * A round number of cycles, of which four and a half reach `most`.
 * @param {number} most
 */
function ruleStep(most) {
  for (let unit = 10_000; ; unit *= 10) {
    const step = [1, 2, 3, 5].map((count) => count * unit).find((each) => 4.5 * each >= most);
    if (step) return step;
  }
}
