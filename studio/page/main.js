// Joins the parts of the page to the connection.

/** @import { Frame, Message, Send, Welcome } from "./protocol.js" */
import { Connection } from "./connection.js";
import { Cost } from "./cost.js";
import { Downloads } from "./downloads.js";
import { Drop } from "./drop.js";
import { shareKeyboard } from "./keyboard.js";
import { showNotes, showNotice } from "./notes.js";
import { Pads } from "./pads.js";
import { frameParts } from "./protocol.js";
import { Recorder } from "./recorder.js";
import { Screen } from "./screen.js";
import { SettingsPanel } from "./settings.js";
import { Sound } from "./sound.js";
import { Transport } from "./transport.js";

const connection = new Connection(receive);
/** @type {Send} */
const send = (command, payload) => connection.send(command, payload);

const cost = new Cost();
const downloads = new Downloads(send);
const drop = new Drop(send);
const pads = new Pads(send);
const recorder = new Recorder(send);
const screen = new Screen();
const settings = new SettingsPanel(send);
const sound = new Sound();
const transport = new Transport(send);
shareKeyboard(screen, pads);

/** @type {Welcome} It is the first message of every connection. */
let welcome;
/** @type {{frames: number, newest: Frame, runs?: Uint16Array} | undefined} What has come since the last paint. */
let unshown;

/**
 * @param {Message} message
 * @param {Uint8Array<ArrayBuffer>} payload
 */
function receive(message, payload) {
  switch (message.type) {
    case "welcome":
      welcome = message;
      for (const part of [cost, drop, pads, screen, sound]) part.welcome(welcome);
      break;
    case "status":
      showNotes(message);
      cost.showStatus(message);
      downloads.show(message);
      recorder.show(message);
      settings.show(welcome, message);
      transport.showStatus(message);
      break;
    case "frame": {
      const { samples, runs } = frameParts(message, payload);
      sound.play(samples);
      cost.addFrame(message);
      if (!unshown) requestAnimationFrame(paint);
      unshown = {
        frames: (unshown?.frames ?? 0) + 1,
        newest: message,
        runs: runs.length > 0 ? runs : unshown?.runs,
      };
      break;
    }
    case "file":
      downloads.save(message.name, payload);
      break;
    case "refusal":
      showNotice(message.reason);
  }
}

/** Only the newest frame is drawn, so delay never builds up. A hidden tab is not painted, and so the console waits. */
function paint() {
  if (!unshown) return;
  const { frames, newest, runs } = unshown;
  unshown = undefined;
  if (runs) screen.draw(runs);
  pads.show(newest.pads[0]);
  transport.showFrame(newest);
  send({ type: "shown", frames });
}
