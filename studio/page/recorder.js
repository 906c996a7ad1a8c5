// The controls that record a test.

/** @import { Send, Status } from "./protocol.js" */
import { button, element, find, setText } from "./dom.js";
import { count } from "./words.js";

export class Recorder {
  #isRecording = false;

  /** @param {Send} send */
  constructor(send) {
    button("#record").onclick = () => send({ type: this.#isRecording ? "stopRecording" : "record" });
    button("#mark").onclick = () => send({ type: "mark" });
    const name = find("#test-name", HTMLInputElement);
    /** @param {string} kind */
    const save = (kind) => () => send({ type: "download", file: { kind, name: name.value } });
    button("#save-script").onclick = save("script");
    button("#save-frames").onclick = save("scriptWithFrames");
  }

  /** @param {Status} status */
  show({ cart, recording }) {
    this.#isRecording = recording?.isFinished === false;
    button("#record").disabled = !cart;
    button("#record").classList.toggle("primary", this.#isRecording);
    setText(button("#record"), this.#isRecording ? "Stop" : "Record");
    button("#mark").hidden = !this.#isRecording;
    element("#recorded").hidden = !recording?.isFinished;
    setText(element("#recording"), describe(recording));
  }
}

/** @param {Status["recording"]} recording */
function describe(recording) {
  if (!recording) return "Play from power-on and mark the frames that matter, and polycart test will check them.";
  const marks = count(recording.marks, "mark");
  return recording.isFinished
    ? `${count(recording.frames, "frame")} and ${marks}. Unpack the zip in tests/, or put the script there and bless it.`
    : `Recording, with ${marks} so far.`;
}
