import assert from "node:assert/strict";
import { browserTests, countDifferences } from "./harness.js";

const test = browserTests();

const TURN_CAMERA = `
ON_PICTURE update
.segment "BANK0"
.proc update
    lda #10
    sta camera_theta+1
    jmp orbit_camera
.endproc`;

test("saving a model, the manifest or code rebuilds the same scene", async (workshop) => {
  await workshop.writeGame(TURN_CAMERA);
  const studio = await workshop.play();
  await studio.page.selectOption("#scene", "Scene 2");
  let before;
  do before = await studio.pixels();
  while (before[0] === "0");
  const saves = [
    () => workshop.copy("xtask/bench/kestrel.obj", "dart.obj"),
    () => workshop.edit("cart.toml", "0x06", "0x0A"),
    () => workshop.edit("game.s", "lda #10", "lda #100"),
  ];
  for (const save of saves) {
    await studio.rebuilds(save);
    const pixels = await studio.pixels();
    assert(countDifferences(pixels, before) > 100, String(save));
    assert.notEqual(pixels[0], "0", "only the first scene is black");
    before = pixels;
  }
});

test("saving art rebuilds the ROM", async (workshop) => {
  await workshop.writeGame("");
  await workshop.edit("cart.toml", "[[scene]]", '[game]\ntiles = "tiles.png"\n[[scene]]');
  await workshop.copy("examples/cinder-belt/tiles.png", "tiles.png");
  const studio = await workshop.play();
  await studio.rebuilds(() => workshop.write("tiles.png", "not a picture"));
  assert.equal(await studio.text("#trouble .place"), "tiles.png");
  await studio.rebuilds(() => workshop.copy("examples/cinder-belt/tiles.png", "tiles.png"));
  assert(await studio.page.isHidden("#trouble"));
});

test("a failed build shows its line, and the last ROM runs on", async (workshop) => {
  await workshop.writeGame(TURN_CAMERA);
  const studio = await workshop.play();
  const [pixels, rom] = [await studio.pixels(), await studio.download(".nes")];
  await studio.rebuilds(() => workshop.edit("game.s", "lda #10", "lda #tenn ; <img src=x>"));
  assert.equal(await studio.text("#trouble .place"), "game.s:6");
  assert.equal(await studio.text("#trouble pre"), "    lda #tenn ; <img src=x>");
  assert.equal(await studio.text("#trouble mark"), "tenn");

  await studio.rebuilds(() => workshop.edit("cart.toml", "[cart]", "[cart]\nmaper = 1"));
  assert.match(await studio.text("#trouble"), /still running.*cart\.toml:2 .*`mapper`.*maper = 1/);
  await studio.runsFor(10);
  assert.equal(countDifferences(await studio.pixels(), pixels), 0);
  assert((await studio.download(".nes")).bytes.equals(rom.bytes));
});

test("a cart that does not build yet starts once its missing model is saved", async (workshop) => {
  await workshop.write("cart.toml", '[[object]]\nmodel = "later.obj"');
  const studio = await workshop.openPage((await workshop.startStudio()).address);
  await studio.sees("#trouble", "cannot read later.obj");
  await studio.rebuilds(() => workshop.copy("xtask/bench/dart.obj", "later.obj"));
  await studio.runsFor(10);
  assert.equal(new Set(await studio.pixels()).size, 2);
});

test("a second tab takes over, a closed one stops the console, and a page outlives the studio", async (workshop) => {
  await workshop.copy("xtask/bench/dart.obj", "dart.obj");
  const { address, stop } = await workshop.startStudio("dart.obj");
  const first = await workshop.openPage(address);
  await first.built();
  await first.page.keyboard.down("x");
  await first.holds("a");

  const second = await workshop.openPage(address);
  await first.sees("#away", "open in another tab");
  await first.page.keyboard.up("x");
  await second.built();
  await second.runsFor(30);
  await second.holds("a", false);
  const reached = await second.number("#frame");
  await second.page.close();
  await first.click("Play here");
  await first.page.waitForFunction((reached) => Number(document.querySelector("#frame").textContent) > reached, reached);

  await stop();
  await first.sees("#away", "has stopped");
  await workshop.startStudio("--port", new URL(address).port, "dart.obj", "--style", "solid");
  await first.page.waitForSelector('#style [aria-label="solid"]:checked');
  await first.built();
  assert(await first.page.isHidden("#away"));
});
