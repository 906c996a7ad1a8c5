// Starts polycart in a folder of its own, and opens its page in Chromium.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

/** Nothing is timed. This only keeps a failure from hanging, however busy the computer is. */
const PATIENCE_MILLISECONDS = 120_000;
const { POLYCART, POLYCART_BROWSER } = process.env;
assert(POLYCART && POLYCART_BROWSER, "set POLYCART and POLYCART_BROWSER to those programs' full paths");

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const launchBrowser = () =>
  chromium.launch({ executablePath: POLYCART_BROWSER, args: ["--disable-gpu"], timeout: PATIENCE_MILLISECONDS });

/** Gives a `test` whose body gets a workshop, and which fails on any error in a page. */
export function browserTests() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());
  return (name, body) =>
    test(name, async () => {
      const workshop = await Workshop.open(browser);
      try {
        await body(workshop);
        assert.deepEqual(workshop.errors, []);
      } finally {
        await workshop.close();
      }
    });
}

export const countDifferences = (pixels, others) => pixels.filter((pixel, at) => pixel !== others[at]).length;

/** A temporary folder, with the programs and pages that were started for it. */
export class Workshop {
  #browser;
  #undo = [];
  /** What the pages have thrown or complained of, such as a breach of their security policy. */
  errors = [];

  static async open(browser) {
    const workshop = new Workshop();
    workshop.#browser = browser;
    workshop.folder = await mkdtemp(join(tmpdir(), "polycart-studio-"));
    return workshop;
  }

  async close() {
    for (const undo of this.#undo.reverse()) await undo();
    await rm(this.folder, { recursive: true });
  }

  path = (name) => join(this.folder, name);
  read = (name) => readFile(this.path(name));
  write = (name, contents) => writeFile(this.path(name), contents);
  copy = (from, name) => cp(inRepository(from), this.path(name), { recursive: true });

  /** A cart with two scenes of one still model, and this assembly as its code. */
  async writeGame(code) {
    await this.copy("xtask/bench/dart.obj", "dart.obj");
    await this.write("game.s", `.include "polycart.inc"\n${code}`);
    const scene = (colour) => `[[scene]]\nview.palette = [${colour}, 1, 0x11, 0x30]\nobject = [{ model = "dart.obj" }]\n`;
    await this.write("cart.toml", `[cart]\ncode = ["game.s"]\n${scene("0x0F")}${scene("0x06")}`);
  }

  async edit(name, before, after) {
    const text = String(await this.read(name));
    assert(text.includes(before), `${name} has no ${before}`);
    await this.write(name, text.replace(before, after));
  }

  /** Runs a command that must succeed, and gives its output. */
  async polycart(...args) {
    return (await promisify(execFile)(POLYCART, args, { cwd: this.folder })).stdout;
  }

  async startStudio(...args) {
    const port = args.includes("--port") ? [] : ["--port", "0"];
    const child = spawn(POLYCART, ["studio", "--no-open", ...port, ...args], {
      cwd: this.folder,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const exited = once(child, "exit");
    const stop = () => (child.kill(), exited);
    this.#undo.push(stop);
    for await (const address of createInterface(child.stdout)) return { address, pid: child.pid, stop };
    assert.fail("the studio did not start");
  }

  /** `prepare` runs in the page before its own scripts. */
  async openPage(address, { prepare, ...options } = {}) {
    const page = await this.#browser.newPage({ viewport: { width: 1280, height: 620 }, ...options });
    this.#undo.push(() => page.close());
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("WebSocket")) this.errors.push(message.text());
    });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    return new StudioPage(page);
  }

  /** Starts the studio, and waits until its page shows the first build. */
  async play(args = [], options = {}) {
    const studio = await this.openPage((await this.startStudio(...args)).address, options);
    await studio.built();
    return studio;
  }
}

/** The page, as a person uses it. */
class StudioPage {
  constructor(page) {
    this.page = page;
  }

  text = (selector) => this.page.textContent(selector);
  number = async (selector) => Number((await this.text(selector)).replaceAll(",", ""));
  sees = (selector, text) => this.page.locator(selector, { hasText: text }).first().waitFor();
  click = (name) => this.page.getByRole("button", { name, exact: true }).click();
  choose = (group, name) => this.page.locator(group).getByRole("radio", { name, exact: true }).click();
  /** Waits until the page has painted all that has come. */
  painted = () => this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

  async built() {
    await this.page.waitForSelector('#build[data-state="built"]');
    await this.painted();
  }

  /** Does something that starts a build, and waits until that has ended either way. */
  async rebuilds(act) {
    await this.page.evaluate(() => {
      const build = document.querySelector("#build");
      window.hasRebuilt = false;
      new MutationObserver((changes, observer) => {
        window.hasRebuilt = build.dataset.state !== "building" && changes.some((it) => it.oldValue === "building");
        if (window.hasRebuilt) observer.disconnect();
      }).observe(build, { attributeFilter: ["data-state"], attributeOldValue: true });
    });
    await act();
    await this.page.waitForFunction(() => window.hasRebuilt);
    await this.painted();
  }

  async runsFor(frames) {
    const end = (await this.number("#frame")) + frames;
    await this.page.waitForFunction((end) => Number(document.querySelector("#frame").textContent) >= end, end);
  }

  /** Gives the frame's number. */
  async pause() {
    await this.click("Pause");
    await this.sees("#badge", "Paused");
    await this.painted();
    return this.number("#frame");
  }

  async holds(button, isHeld = true) {
    await this.page.waitForSelector(`#pad [data-button="${button}"]${isHeld ? ".held" : ":not(.held)"}`);
  }

  /** Drops files, given as text or bytes by their names. */
  async drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) {
        transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    await this.page.dispatchEvent("#screen", "drop", { dataTransfer });
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async showsScene(number) {
    await this.page.waitForFunction((index) => document.querySelector("#scene").selectedIndex === index, number - 1);
  }

  /** The pixels of the screen, or of a PNG at any scale, each as hexadecimal RGB. */
  async pixels(png) {
    const joined = await this.page.evaluate(async (bytes) => {
      const image = bytes ? await createImageBitmap(new Blob([Uint8Array.from(bytes)])) : document.querySelector("#screen");
      const context = new OffscreenCanvas(256, 240).getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(image, 0, 0, 256, 240);
      const data = new DataView(context.getImageData(0, 0, 256, 240).data.buffer);
      return Array.from({ length: 256 * 240 }, (_, at) => (data.getUint32(4 * at) >>> 8).toString(16)).join();
    }, png && [...png]);
    return joined.split(",");
  }
}
