import assert from "node:assert/strict";
import { browserTests, countDifferences } from "./harness.js";

const test = browserTests();

const TONE = `
ON_START start
.segment "BANK0"
.proc start
    lda #1
    sta $4015
    lda #%10111111      ; a square wave at full volume
    sta $4000
    lda #8
    sta $4001
    lda #253            ; 440 Hz
    sta $4002
    lda #0
    sta $4003
    rts
.endproc`;

test("the screen shows the ROM's own frames, paused and stepped, in each region", async (workshop) => {
  await workshop.copy("xtask/bench/dart.obj", "dart.obj");
  await workshop.write("cart.toml", '[[object]]\nmodel = "dart.obj"\nspin = [0, 0, 200]');
  const studio = await workshop.play();
  await studio.pause();
  for (const region of ["pal", "dendy", "ntsc"]) {
    await studio.page.evaluate(() => (document.querySelector("#frame").textContent = "0"));
    await studio.page.selectOption("#region", region);
    await studio.page.waitForFunction(() => document.querySelector("#frame").textContent !== "0");
    const frame = (await studio.number("#frame")) + 6;
    for (let step = 0; step < 6; step++) await studio.page.keyboard.press("n");
    await studio.sees("#frame", new RegExp(`^${frame}$`));

    await workshop.polycart("shot", "-o", "shot.png", "--frame", String(frame), "--region", region);
    const pixels = await studio.pixels();
    assert.equal(countDifferences(pixels, await studio.pixels(await workshop.read("shot.png"))), 0);
    assert.equal(new Set(pixels).size, 2);
    assert.equal(await studio.number("#frame"), frame);
  }
  await studio.click("Play");
  await studio.runsFor(10);
});

test("the picture is scaled by whole device pixels, and a small laptop shows everything", async (workshop) => {
  await workshop.copy("xtask/bench/dart.obj", "dart.obj");
  const { address } = await workshop.startStudio("dart.obj");
  for (const [width, height, deviceScaleFactor, scale] of [[1280, 600, 1, 2], [1536, 730, 1.25, 3], [1440, 790, 2, 5]]) {
    const studio = await workshop.openPage(address, { viewport: { width, height }, deviceScaleFactor });
    await studio.built();
    const box = await studio.page.locator("#screen").boundingBox();
    const edges = [box.x, box.y, box.width / 256, box.height / 240].map((edge) => edge * deviceScaleFactor);
    assert(edges.every((edge) => Math.abs(edge - Math.round(edge)) < 0.03), String(edges));
    assert.deepEqual(edges.slice(2).map(Math.round), [scale, scale]);
    const overflowing = await studio.page.$$eval("html, .column", (boxes) =>
      boxes.filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).map((it) => it.id),
    );
    assert.deepEqual(overflowing, []);
  }
});

test("keys and a gamepad reach the console, and Reset restarts it", async (workshop) => {
  await workshop.copy("xtask/bench/dart.obj", "dart.obj");
  await workshop.write("cart.toml", '[[scene]]\nobject = [{ model = "dart.obj" }]\n'.repeat(2));
  const studio = await workshop.play([], { prepare: () => (navigator.getGamepads = () => [null, window.gamepad]) });
  const { keyboard } = studio.page;
  const still = await studio.pixels();
  const keys = { x: "a", z: "b", Enter: "start", ArrowUp: "up", ArrowDown: "down", ArrowRight: "right" };
  for (const [key, button] of Object.entries(keys)) {
    await keyboard.down(key);
    await studio.holds(button);
    await keyboard.up(key);
    await studio.holds(button, false);
  }

  await keyboard.press("Space");
  await studio.showsScene(2);
  await studio.click("Reset");
  await studio.showsScene(1);
  assert.equal(countDifferences(await studio.pixels(), still), 0);

  await studio.page.evaluate(() => {
    window.gamepad = { buttons: [{ pressed: false }, { pressed: true }], axes: [-1, 0.2] };
    dispatchEvent(new Event("gamepadconnected"));
  });
  await studio.holds("a");
  await studio.holds("left");
  await studio.runsFor(20);
  assert.equal(await studio.page.locator("#pad .held").count(), 2);
  assert(countDifferences(await studio.pixels(), still) > 100);
  await studio.page.evaluate(() => (window.gamepad = null));
  await studio.holds("left", false);
});

test("the controls work by keyboard, and give the keys back to the game", async (workshop) => {
  await workshop.copy("xtask/bench/dart.obj", "dart.obj");
  const studio = await workshop.play(["dart.obj"]);
  const { keyboard } = studio.page;
  const focused = () => studio.page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await studio.sees("#badge", "Paused");
  await keyboard.press("p");
  await studio.page.waitForSelector("#badge", { state: "hidden" });
  for (let stop = 0; stop < 12 && (await focused()) !== "wire"; stop++) await keyboard.press("Tab");
  await studio.rebuilds(() => keyboard.press("ArrowRight"));
  assert.equal(await focused(), "solid");
  assert(new Set(await studio.pixels()).size > 2);

  await keyboard.press("Escape");
  assert.equal(await focused(), "screen");
  await studio.rebuilds(() => studio.choose("#style", "wire"));
  assert.equal(await focused(), "screen");
});

test("a tone is played at its pitch, until sound is turned off", async (workshop) => {
  await workshop.writeGame(TONE);
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.played.push([...this.buffer.getChannelData(0)]);
      start.call(this, when);
    };
  };
  const studio = await workshop.play([], { prepare });
  await studio.page.click("#screen");
  await studio.page.waitForFunction(() => window.played.length >= 40);
  const frames = await studio.page.evaluate(() => window.played.slice(10, 40));
  const rises = (samples) => samples.filter((sample, at) => sample > 0.02 && samples[at - 1] <= 0.02).length;
  const seconds = frames.flat().length / 48_000;
  const pitch = frames.map(rises).reduce((sum, count) => sum + count) / seconds;
  assert(Math.abs(seconds - frames.length / 60.1) < 0.001, `${seconds} s`);
  assert(Math.abs(pitch - 440) < 25, `${pitch} Hz`);

  await studio.click("Sound");
  await studio.page.evaluate(() => (window.played = []));
  await studio.runsFor(10);
  assert.equal(await studio.page.evaluate(() => window.played.length), 0);
});

test("the cost agrees with bench, and is drawn", async (workshop) => {
  await workshop.copy("xtask/bench/ring.obj", "ring.obj");
  await workshop.write("cart.toml", 'view.style = "solid"\n[[object]]\nmodel = "ring.obj"');
  const studio = await workshop.play();
  await studio.runsFor(200);
  const [headings, row] = (await workshop.polycart("bench", "--seconds", "3")).split("\n");
  const cells = (line) => line.trim().split(/ {2,}/);
  const benched = (name) => Number(cells(row)[cells(headings).indexOf(name)].replaceAll(",", ""));
  const isNear = (one, other) => Math.abs(one / other - 1) < 0.06;
  assert(isNear(await studio.number("#rate"), benched("pictures/s")));
  for (const stage of ["turn", "project", "draw", "upload"]) {
    assert(isNear(await studio.number(`#stages dt:text-is("${stage}") + dd`), benched(stage)), stage);
  }
  assert((await studio.number("#tiles")) > 20);
  const colours = await studio.page.$$eval(".card canvas", (graphs) =>
    graphs.map((it) => new Set(new Uint32Array(it.getContext("2d").getImageData(it.width - 20, 0, 1, it.height).data.buffer)).size),
  );
  assert(colours[0] === 2 && colours[1] === 2 && colours[2] > 5, String(colours));
});

test("a fault stops the game at its line, and Reset starts it again", async (workshop) => {
  await workshop.writeGame(`
ON_PICTURE update
.segment "BANK0"
.proc update
    lda pad_held
    beq :+
    sta $2007 ; <b>oops</b>
:   rts
.endproc`);
  const studio = await workshop.play();
  await studio.page.keyboard.down("x");
  await studio.sees("#trouble .place", "game.s:8");
  await studio.page.keyboard.up("x");
  assert.match(await studio.text("#trouble"), /uses \$2007.*sta \$2007 ; <b>oops<\/b>.*called from game\.s:3/);
  assert.equal(await studio.text("#badge"), "Stopped");

  await studio.click("Reset");
  await studio.page.waitForSelector("#trouble", { state: "hidden" });
  await studio.painted();
  await studio.runsFor(10);

  await studio.rebuilds(() => workshop.edit("game.s", "lda pad_held", "sta $2006"));
  await studio.sees("#trouble pre", "sta $2006");
  assert.match(await studio.text("#trouble"), /game\.s:6 .*PPU/);
});
