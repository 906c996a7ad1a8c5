// Asks polycart for a file, and hands it to the browser to save.

/** @import { Send, Status } from "./protocol.js" */
import { element, make } from "./dom.js";

/** Long enough for any browser to have read the file. */
const KEEP_MILLISECONDS = 60_000;

export class Downloads {
  #buttons = [...element("#downloads").querySelectorAll("button")];

  /** @param {Send} send */
  constructor(send) {
    for (const button of this.#buttons) {
      button.onclick = () => send({ type: "download", file: { kind: button.dataset.download ?? "" } });
    }
  }

  /** @param {Status} status */
  show({ cart }) {
    for (const button of this.#buttons) {
      button.disabled = !cart;
      button.hidden = button.dataset.download === "manifest" && !cart?.hasManifest;
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  save(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
  }
}
