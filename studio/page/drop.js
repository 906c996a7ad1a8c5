// Sends polycart the files that are dropped on the page, or chosen in its dialog.

/** @import { Send, Welcome } from "./protocol.js" */
/** @typedef {{path: string, file: File}} Dropped */
import { button, element, find } from "./dom.js";
import { showNotice } from "./notes.js";
import { size } from "./words.js";

const MOST_FILES = 2000;

export class Drop {
  #send;
  #maxBytes = 0;
  /** Counts drops, so that one that is slow to read cannot overtake a later one. */
  #latest = 0;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    const [picker, target] = [find("#files", HTMLInputElement), element("#drop-target")];
    button("#choose").onclick = () => picker.click();
    picker.onchange = () => {
      void this.#upload(Array.from(picker.files ?? [], (file) => ({ path: file.name, file })));
      picker.value = "";
    };
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.hidden = false;
    });
    addEventListener("dragleave", (event) => {
      if (event.relatedTarget === null) target.hidden = true;
    });
    addEventListener("drop", (event) => {
      target.hidden = true;
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // The items are good only until this handler returns.
      const items = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
      void this.#upload(filesAmong(items));
    });
  }

  /** @param {Welcome} welcome */
  welcome({ maxDropBytes }) {
    this.#maxBytes = maxDropBytes;
  }

  /** @param {Iterable<Dropped> | AsyncIterable<Dropped>} source */
  async #upload(source) {
    const number = ++this.#latest;
    try {
      const dropped = [];
      for await (const each of source) {
        if (dropped.push(each) > MOST_FILES) {
          return showNotice(`That is more than ${MOST_FILES} files. Drop just the model and its materials.`);
        }
      }
      const bytes = dropped.reduce((sum, { file }) => sum + file.size, 0);
      if (bytes > this.#maxBytes) {
        return showNotice(`That is ${size(bytes)}, and the most that can be dropped is ${size(this.#maxBytes)}.`);
      }
      const contents = await Promise.all(dropped.map(({ file }) => file.arrayBuffer()));
      const files = dropped.map(({ path }, index) => ({ path, bytes: contents[index].byteLength }));
      if (number === this.#latest) this.#send({ type: "drop", files }, contents);
    } catch (error) {
      showNotice(`The files could not be read: ${error instanceof Error ? error.message : error}`);
    }
  }
}

/**
 * With all that is in any folders, but for hidden ones such as `.git`.
 * @param {(FileSystemEntry | File | null)[]} items
 * @returns {AsyncGenerator<Dropped>}
 */
async function* filesAmong(items) {
  for (const item of items) {
    if (item instanceof File) {
      yield { path: item.name, file: item };
    } else if (item?.isFile) {
      const entry = /** @type {FileSystemFileEntry} */ (item);
      yield { path: item.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) };
    } else if (item && !item.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const readSome = () => new Promise((...ends) => reader.readEntries(...ends));
      for (let some = await readSome(); some.length > 0; some = await readSome()) yield* filesAmong(some);
    }
  }
}
