// Finding and making elements. Text only ever goes in as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} at ${selector}`);
  return found;
}

/** @param {string} selector */
export const element = (selector) => find(selector, HTMLElement);

/** @param {string} selector */
export const button = (selector) => find(selector, HTMLButtonElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const shownData = new WeakMap();

/**
 * Leaves the children alone if they already show equal data, and so keeps focus and selections.
 * @template T
 * @param {Element} parent
 * @param {T} data
 * @param {(data: T) => Node[]} children
 */
export function setChildren(parent, data, children) {
  const key = JSON.stringify(data);
  if (shownData.get(parent) !== key) parent.replaceChildren(...children(data));
  shownData.set(parent, key);
}
