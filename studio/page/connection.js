// The WebSocket to polycart, and the dialog that shows while there is none.

/** @import { Command, Message } from "./protocol.js" */
import { button, element, find, setText } from "./dom.js";
import { decode, encode } from "./protocol.js";

const RETRY_MILLISECONDS = 1000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #receive;
  #dialog = find("#away", HTMLDialogElement);
  #takeOver = button("#take-over");

  /** @param {(message: Message, payload: Uint8Array<ArrayBuffer>) => void} receive */
  constructor(receive) {
    this.#receive = receive;
    this.#takeOver.onclick = () => this.#open();
    this.#dialog.oncancel = (event) => event.preventDefault();
    this.#open();
  }

  /**
   * @param {Command} command
   * @param {ArrayBuffer[]} payload
   */
  send(command, payload = []) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(encode(command, payload));
  }

  #open() {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket = socket;
    this.#takeOver.hidden = true;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#dialog.close();
    socket.onclose = () => {
      this.#explain("The studio has stopped. Start polycart studio again, and this page will carry on.");
      setTimeout(() => this.#open(), RETRY_MILLISECONDS);
    };
    socket.onmessage = ({ data }) => {
      const { message, payload } = decode(data);
      if (message.type !== "replaced") return this.#receive(message, payload);
      socket.onclose = null;
      socket.close();
      this.#takeOver.hidden = false;
      this.#explain("The studio is open in another tab.");
    };
  }

  /** @param {string} reason */
  #explain(reason) {
    setText(element("#away-reason"), reason);
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
