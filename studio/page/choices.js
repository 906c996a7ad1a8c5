// A group of radio buttons, for one setting.

import { element, make, setChildren } from "./dom.js";

/**
 * @template T
 * @typedef {{value: T, name: string, colour?: string}} Choice With a colour, it is a swatch.
 */

/** @template T */
export class Choices {
  #group;
  /** @type {Choice<T>[]} */
  #choices = [];

  /**
   * @param {string} selector
   * @param {(value: T) => void} choose
   */
  constructor(selector, choose) {
    this.#group = element(selector);
    this.#group.onchange = () => choose(this.#choices[this.#radios().findIndex((it) => it.checked)].value);
  }

  /**
   * @param {Choice<T>[]} choices
   * @param {T} chosen
   */
  show(choices, chosen) {
    this.#choices = choices;
    const labels = choices.map(({ name, colour }) => ({ name, isSwatch: colour !== undefined }));
    setChildren(this.#group, labels, () =>
      labels.map(({ name, isSwatch }) => {
        const radio = make("input", { type: "radio", name: this.#group.id, ariaLabel: name });
        return isSwatch ? make("label", { title: name }, radio) : make("label", {}, radio, name);
      }),
    );
    this.#radios().forEach((radio, index) => {
      radio.checked = choices[index].value === chosen;
      radio.parentElement?.style.setProperty("background", choices[index].colour ?? null);
    });
  }

  #radios() {
    return [...this.#group.querySelectorAll("input")];
  }
}
