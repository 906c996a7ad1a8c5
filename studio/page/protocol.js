// What the page and polycart say to each other. src/protocol.rs is the other half.

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {[number, number, number][]} rgb For each value of a pixel.
 * @property {number} sampleRate
 * @property {string[]} stages
 * @property {string[]} styles
 * @property {string[]} upAxes
 * @property {string[]} colours
 * @property {[number, number]} faceBudgets
 * @property {number} maxDropBytes
 */

/**
 * @typedef {object} Note
 * @property {string | null} place
 * @property {string} message
 * @property {{number: number, parts: [string, string, string]} | null} source
 * @property {string[]} details
 */

/**
 * @typedef {object} Settings `null` leaves a choice to the manifest or the importer.
 * @property {number} model
 * @property {string | null} style
 * @property {number | null} faces
 * @property {string | null} up
 * @property {string | null} colours
 * @property {number[] | null} palette
 */

/**
 * @typedef {object} Cart
 * @property {string} name
 * @property {string} board
 * @property {number} fileBytes
 * @property {number} modelBytes
 * @property {number} faces
 * @property {string[]} reports
 * @property {{style: string | null, palette: number[]}[]} scenes
 * @property {number} tileLimit
 * @property {boolean} hasManifest
 * @property {Note[]} warnings
 * @property {number} buildSeconds
 */

/**
 * @typedef {object} Status
 * @property {"status"} type
 * @property {string} subject
 * @property {string | null} setAside
 * @property {string[]} models
 * @property {Settings} settings
 * @property {string | null} building
 * @property {Note[]} errors
 * @property {Cart | null} cart
 * @property {Note | null} fault
 * @property {boolean} isPaused
 * @property {string} region
 * @property {number} framesASecond
 * @property {number} powerOns
 * @property {{isFinished: boolean, frames: number, marks: number} | null} recording
 */

/** @typedef {{frames: number, cycles: number[], tiles: number}} Picture */

/**
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {number} number
 * @property {number} scene
 * @property {[number, number]} pads
 * @property {number} samples
 * @property {Picture | null} picture
 */

/**
 * @typedef {Welcome | Status | Frame | {type: "file", name: string}
 *   | {type: "refusal", reason: string} | {type: "replaced"}} Message
 */

/**
 * @typedef {{type: "pause" | "resume" | "step" | "reset" | "closeDrop" | "record" | "mark" | "stopRecording"}
 *   | {type: "shown", frames: number}
 *   | {type: "hold", pads: number[]}
 *   | {type: "region", name: string}
 *   | {type: "scene", index: number}
 *   | {type: "set", setting: Partial<Settings>}
 *   | {type: "drop", files: {path: string, bytes: number}[]}
 *   | {type: "download", file: {kind: string, name?: string}}} Command
 */

/** @typedef {(command: Command, payload?: ArrayBuffer[]) => void} Send */

const LENGTH_BYTES = 4;
/** A run has its pixel in this many bits, and its length less 1 above them. */
export const PIXEL_BITS = 9;

/**
 * @param {Command} command
 * @param {ArrayBuffer[]} payload
 */
export function encode(command, payload) {
  const header = new TextEncoder().encode(JSON.stringify(command));
  const parts = [header, ...payload.map((part) => new Uint8Array(part))];
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, LENGTH_BYTES));
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  let offset = LENGTH_BYTES;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}

/**
 * @param {ArrayBuffer} bytes
 * @returns {{message: Message, payload: Uint8Array<ArrayBuffer>}}
 */
export function decode(bytes) {
  const length = new DataView(bytes).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(bytes, LENGTH_BYTES, length));
  return { message: JSON.parse(header), payload: new Uint8Array(bytes, LENGTH_BYTES + length) };
}

/**
 * There are no runs of pixels if they have not changed.
 * @param {Frame} frame
 * @param {Uint8Array<ArrayBuffer>} payload
 */
export function frameParts(frame, { buffer, byteOffset }) {
  const samples = new Float32Array(buffer, byteOffset, frame.samples);
  return { samples, runs: new Uint16Array(buffer, byteOffset + samples.byteLength) };
}
