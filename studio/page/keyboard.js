// Shares the keyboard between the game and the page's controls.

/** @import { Pads } from "./pads.js" */
/** @import { Screen } from "./screen.js" */

const TAKES_LETTERS = "select, input:not([type])";
const TAKES_OTHER_KEYS = "button, input, select, summary, #trouble";

/**
 * A control that was reached with Tab keeps its keys, until Escape. One that was clicked gives
 * them straight back to the game.
 * @param {Screen} screen
 * @param {Pads} pads
 */
export function shareKeyboard(screen, pads) {
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true));
  addEventListener("click", () => {
    const focused = document.activeElement;
    if (isPointing && focused?.matches(TAKES_OTHER_KEYS) && !focused.matches(TAKES_LETTERS)) screen.focus();
  });
  addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof HTMLSelectElement) screen.focus();
  });

  addEventListener("keydown", (event) => {
    isPointing = false;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") return screen.focus();
    const isLetter = /^\p{L}$/u.test(event.key);
    if (document.activeElement?.matches(isLetter ? TAKES_LETTERS : TAKES_OTHER_KEYS)) return;
    if (pads.press(event)) event.preventDefault();
    else if (isLetter) useShortcut(event);
  });
  screen.focus();
}

/** @param {KeyboardEvent} event */
function useShortcut({ key, repeat }) {
  const button = document.querySelector(`button[data-key="${key.toLowerCase()}"]:not([hidden])`);
  if (button instanceof HTMLButtonElement && (!repeat || button.id === "step")) button.click();
}
