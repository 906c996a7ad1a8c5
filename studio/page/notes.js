// The state of the build, with its errors and warnings, and any fault.

/** @import { Note, Status } from "./protocol.js" */
import { element, make, setChildren, setText } from "./dom.js";
import { count } from "./words.js";

const NOTICE_MILLISECONDS = 8000;

let noticeTimer = 0;

/**
 * Says for a while why something that was asked for did not happen.
 * @param {string} text
 */
export function showNotice(text) {
  const notice = Object.assign(element("#notice"), { hidden: false, textContent: text });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

/** @param {Status} status */
export function showNotes({ building, cart, errors, fault, subject }) {
  document.title = `${subject} – polycart studio`;
  setText(element("#subject"), subject);
  const [state, text] =
    building !== null ? ["building", `${building}…`]
    : errors.length > 0 || !cart ? ["failed", "The build failed"]
    : ["built", `Built in ${cart.buildSeconds.toFixed(2)} s`];
  element("#build").dataset.state = state;
  setText(element("#build"), text);
  element("#progress").hidden = building === null;

  const failure = cart && !fault ? "The build failed, so the last ROM is still running" : "The build failed";
  const troubles = [
    { title: failure, notes: errors },
    { title: "Strict mode stopped the game", notes: fault ? [fault] : [] },
  ].filter(({ notes }) => notes.length > 0);
  element("#trouble").hidden = troubles.length === 0;
  setChildren(element("#trouble"), troubles, () =>
    troubles.flatMap(({ title, notes }) => [make("h2", {}, title), ...notes.map(noteElement)]),
  );

  const { warnings = [], reports = [] } = cart ?? {};
  showList("#warnings", count(warnings.length, "warning"), warnings, noteElement);
  const models = reports.length === 1 ? count(cart?.faces ?? 0, "face") : count(reports.length, "model");
  showList("#reports", `Imported ${models}`, reports, (report) => make("p", {}, report));
}

/**
 * @template T
 * @param {string} selector Of a `details`.
 * @param {string} summary
 * @param {T[]} items
 * @param {(item: T) => Node} itemElement
 */
function showList(selector, summary, items, itemElement) {
  element(selector).hidden = items.length === 0;
  setText(element(`${selector} summary`), summary);
  setChildren(element(`${selector} > div`), items, () => items.map(itemElement));
}

/** @param {Note} note */
function noteElement({ place, message, source, details }) {
  const heading = make("p", {}, place ? make("span", { className: "place" }, place) : "", " ", message);
  const note = make("div", { className: "note" }, heading);
  if (source) {
    const [before, marked, after] = source.parts;
    note.appendChild(make("pre", {}, before, make("mark", {}, marked), after)).dataset.line = String(source.number);
  }
  note.append(...details.map((detail) => make("p", { className: "detail" }, detail)));
  return note;
}
