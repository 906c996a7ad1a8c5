// The controls that change how the cart is built.

/** @import { Send, Settings, Status, Welcome } from "./protocol.js" */
import { Choices } from "./choices.js";
import { button, element, find, setChildren, setText } from "./dom.js";
import { Palette } from "./palette.js";

const AUTOMATIC = { value: null, name: "auto" };

export class SettingsPanel {
  #model = find("#model", HTMLSelectElement);
  #faces = find("#faces", HTMLInputElement);
  #isSliding = false;
  /** @type {Record<"style" | "colours" | "up", Choices<string | null>>} */
  #choices;
  #palette;

  /** @param {Send} send */
  constructor(send) {
    /** @param {Partial<Settings>} setting */
    const set = (setting) => send({ type: "set", setting });
    this.#choices = {
      style: new Choices("#style", (style) => set({ style })),
      colours: new Choices("#colours", (colours) => set({ colours })),
      up: new Choices("#up", (up) => set({ up })),
    };
    this.#palette = new Palette(send);
    this.#model.onchange = () => set({ model: this.#model.selectedIndex });
    this.#faces.oninput = () => {
      this.#isSliding = true;
      setText(element("#face-count"), this.#faces.value);
    };
    this.#faces.onpointerup = this.#faces.onblur = () => (this.#isSliding = false);
    this.#faces.onchange = () => {
      this.#isSliding = false;
      set({ faces: this.#faces.valueAsNumber });
    };
    button("#auto-faces").onclick = () => set({ faces: null });
    button("#close-drop").onclick = () => send({ type: "closeDrop" });
  }

  /**
   * @param {Welcome} welcome
   * @param {Status} status
   */
  show(welcome, { cart, models, setAside, settings }) {
    const isModel = models.length > 0;
    /** @param {string[]} names */
    const named = (names) => names.map((name) => ({ value: name, name }));
    // A manifest may have a style for each scene, but a model has just one.
    const styles = [...(isModel ? [] : [AUTOMATIC]), ...named(welcome.styles)];
    this.#choices.style.show(styles, settings.style ?? (isModel ? welcome.styles[0] : null));
    this.#choices.colours.show([AUTOMATIC, ...named(welcome.colours)], settings.colours);
    this.#choices.up.show([AUTOMATIC, ...named(welcome.upAxes)], settings.up);
    if (cart) this.#palette.show(welcome, settings.palette, cart.scenes[0].palette);
    element("#model-settings").hidden = !isModel;

    [this.#faces.min, this.#faces.max] = welcome.faceBudgets.map(String);
    if (!this.#isSliding) {
      this.#faces.value = String(settings.faces ?? cart?.faces ?? 0);
      setText(element("#face-count"), String(settings.faces ?? cart?.faces ?? ""));
    }
    button("#auto-faces").disabled = settings.faces === null;

    element("#model-row").hidden = models.length < 2;
    setChildren(this.#model, models, () => models.map((name) => new Option(name)));
    this.#model.selectedIndex = settings.model;
    button("#close-drop").hidden = setAside === null;
    setText(button("#close-drop"), `Back to ${setAside}`);
  }
}
