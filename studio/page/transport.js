// The controls under the screen, and the badge over it.

/** @import { Frame, Send, Status } from "./protocol.js" */
import { button, element, find, setChildren, setText } from "./dom.js";

export class Transport {
  #isPaused = false;
  #shownScene = 0;
  #scene = find("#scene", HTMLSelectElement);
  #region = find("#region", HTMLSelectElement);
  #frame = element("#frame");

  /** @param {Send} send */
  constructor(send) {
    button("#pause").onclick = () => {
      this.#isPaused = !this.#isPaused;
      send({ type: this.#isPaused ? "pause" : "resume" });
    };
    button("#step").onclick = () => send({ type: "step" });
    button("#reset").onclick = () => send({ type: "reset" });
    this.#scene.onchange = () => {
      this.#shownScene = this.#scene.selectedIndex;
      send({ type: "scene", index: this.#shownScene });
    };
    this.#region.onchange = () => send({ type: "region", name: this.#region.value });
  }

  /** @param {Status} status */
  showStatus({ cart, fault, isPaused, recording, region }) {
    this.#isPaused = isPaused;
    setText(element("#pause span"), isPaused ? "Play" : "Pause");
    button("#pause").disabled = button("#step").disabled = !cart || fault !== null;
    button("#reset").disabled = !cart;
    this.#region.value = region;

    const scenes = cart?.scenes.length ?? 0;
    this.#scene.hidden = scenes < 2;
    setChildren(this.#scene, scenes, (length) =>
      Array.from({ length }, (_, index) => new Option(`Scene ${index + 1}`, undefined, false, index === this.#shownScene)),
    );

    const state = (fault && "Stopped") || (isPaused && "Paused") || (recording?.isFinished === false && "Recording");
    const badge = element("#badge");
    badge.hidden = !state;
    badge.textContent = badge.dataset.state = state || "";
  }

  /** @param {Frame} frame */
  showFrame({ number, scene }) {
    setText(this.#frame, String(number));
    if (scene !== this.#shownScene) this.#scene.selectedIndex = this.#shownScene = scene;
  }
}
