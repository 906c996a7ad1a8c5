// Plays each frame's samples straight after the last frame's.

/** @import { Welcome } from "./protocol.js" */
import { button } from "./dom.js";

/** After a gap, sound starts this far ahead, so that a late frame makes no new gap. */
const LEAD_SECONDS = 0.035;
/** The two clocks drift. Frames are left out to keep the sound from trailing by more than this. */
const MOST_LEAD_SECONDS = 0.1;

export class Sound {
  /** @type {AudioContext | undefined} */
  #context;
  #sampleRate = 0;
  #isOn = true;
  /** Where the next frame goes, in samples on the context's clock. */
  #next = 0;

  constructor() {
    const toggle = button("#sound");
    toggle.onclick = () => {
      this.#isOn = !this.#isOn;
      toggle.ariaPressed = String(this.#isOn);
    };
    // A browser allows sound only once the page has been used.
    for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => this.#start(), true);
  }

  /** @param {Welcome} welcome */
  welcome({ sampleRate }) {
    this.#sampleRate = sampleRate;
  }

  /** @param {Float32Array<ArrayBuffer>} samples */
  play(samples) {
    const [context, rate] = [this.#context, this.#sampleRate];
    if (context?.state !== "running" || !this.#isOn || samples.length === 0) return;
    const now = context.currentTime;
    if (this.#next / rate > now + MOST_LEAD_SECONDS) return;
    if (this.#next / rate < now) this.#next = Math.round((now + LEAD_SECONDS) * rate);

    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / rate);
    this.#next += samples.length;
  }

  #start() {
    if (this.#sampleRate === 0) return;
    this.#context ??= new AudioContext({ sampleRate: this.#sampleRate });
    if (this.#context.state === "suspended") void this.#context.resume();
  }
}
