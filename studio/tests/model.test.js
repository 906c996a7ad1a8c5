import assert from "node:assert/strict";
import { mkdir, readdir, readFile, truncate } from "node:fs/promises";
import { browserTests, countDifferences, inRepository } from "./harness.js";

const test = browserTests();

const DART = await readFile(inRepository("xtask/bench/dart.obj"));
const TORUS = await readFile(inRepository("tests/models/torus.obj"));
const RED = "newmtl paint\nKd 1 0 0\n";
const painted = (library) => `mtllib ${library}\nusemtl paint\n${TORUS}`;
/** Whether the lines of a wire picture have more red than blue. */
const isRed = (pixels) => pixels.some((pixel) => parseInt(pixel, 16) >> 16 > (parseInt(pixel, 16) & 0xff));

async function playDart(workshop) {
  await workshop.write("dart.obj", DART);
  return workshop.play(["dart.obj"]);
}

/** A bumpy sheet of twice the side's square in triangles. */
function sheet(side) {
  const lines = [];
  for (let at = 0; at < (side + 1) ** 2; at++) {
    const [x, y] = [at % (side + 1), Math.floor(at / (side + 1))];
    lines.push(`v ${x} ${Math.round(900 * Math.sin(x / 9) * Math.cos(y / 7)) / 100} ${y}`);
    if (x > 0 && y > 0) lines.push(`f ${at + 1} ${at} ${at - side - 1} ${at - side}`);
  }
  return lines.join("\n");
}

test("a dropped model takes each setting, and its cart.toml makes the same ROM", async (workshop) => {
  const studio = await playDart(workshop);
  const files = { "red torus.obj": painted("red.mtl"), "red.mtl": RED };
  await studio.rebuilds(() => studio.drop(files));
  assert.equal(await studio.text("#subject"), "red torus.obj");
  assert(isRed(await studio.pixels()));

  await studio.pause();
  let before = await studio.pixels();
  const changes = [
    () => studio.choose("#style", "solid"),
    () => studio.page.fill("#faces", "40"),
    () => studio.choose("#up", "x"),
    () => studio.choose("#paints", "$2A"),
    () => studio.choose("#colours", "model"),
  ];
  for (const change of changes) {
    await studio.rebuilds(change);
    const pixels = await studio.pixels();
    assert(countDifferences(pixels, before) > 100, String(change));
    before = pixels;
  }
  assert.match(await studio.text("#size"), /^128 KiB ROM · models \d/);

  const downloads = [];
  for (const button of [".nes", "cart.toml", "PNG"]) downloads.push(await studio.download(button));
  const [rom, manifest, png] = downloads;
  assert.deepEqual(downloads.map(({ name }) => name), ["red torus.nes", "cart.toml", "red torus.png"]);
  assert.equal(countDifferences(await studio.pixels(png.bytes), before), 0);
  assert.deepEqual(await readdir(workshop.folder), ["dart.obj"]);
  assert(DART.equals(await workshop.read("dart.obj")));
  for (const [name, text] of Object.entries({ ...files, "cart.toml": manifest.bytes })) await workshop.write(name, text);
  await workshop.polycart("rom", "--no-check", "-o", "again.nes");
  assert(rom.bytes.equals(await workshop.read("again.nes")));

  await studio.click("Play");
  await studio.runsFor(40);
  const gif = await studio.download("GIF");
  const pictures = await studio.page.evaluate(async (bytes) => {
    const { tracks } = new ImageDecoder({ data: Uint8Array.from(bytes), type: "image/gif" });
    await tracks.ready;
    return tracks.selectedTrack.frameCount;
  }, [...gif.bytes]);
  assert(pictures > 3, `${pictures} pictures`);

  await studio.rebuilds(() => studio.click("Back to dart.obj"));
  assert.equal((await studio.download(".nes")).name, "dart.nes");
});

test("the controls override a manifest as the options do", async (workshop) => {
  await workshop.write("torus.obj", TORUS);
  await workshop.write("cart.toml", '[[object]]\nmodel = "torus.obj"');
  const studio = await workshop.play(["--faces", "30"]);
  await studio.rebuilds(() => studio.choose("#style", "blocks"));
  await workshop.polycart("rom", "--no-check", "-o", "same.nes", "--faces", "30", "--style", "blocks");
  assert((await studio.download(".nes")).bytes.equals(await workshop.read("same.nes")));
});

test("a dropped folder keeps its paths, and offers each of its models", async (workshop) => {
  const studio = await playDart(workshop);
  await mkdir(workshop.path("pack/paints"), { recursive: true });
  await workshop.write("pack/a.obj", DART);
  await workshop.write("pack/b.obj", painted("paints/red.mtl"));
  await workshop.write("pack/paints/red.mtl", RED);
  const browser = await studio.page.context().newCDPSession(studio.page);
  const drag = { x: 600, y: 300, data: { items: [], files: [workshop.path("pack")], dragOperationsMask: 1 } };
  await studio.rebuilds(async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, ...drag });
  });
  assert.deepEqual(await studio.page.locator("#model option").allTextContents(), ["pack/a.obj", "pack/b.obj"]);
  assert(!isRed(await studio.pixels()));
  await studio.rebuilds(() => studio.page.selectOption("#model", "pack/b.obj"));
  assert(isRed(await studio.pixels()));
});

test("a dropped model reads nothing from the disk, and its name stays text", async (workshop) => {
  const studio = await playDart(workshop);
  await workshop.write("red.mtl", RED);
  const name = '<img src=x onerror="alert(1)">.obj';
  for (const library of ["red.mtl", workshop.path("red.mtl"), `${"../".repeat(20)}${workshop.path("red.mtl")}`]) {
    await studio.rebuilds(() => studio.drop({ [name]: painted(library) }));
    assert.equal(await studio.text("#subject"), name);
    assert.match(await studio.text("#warnings"), /<img src=x.*not among the files given/);
    assert(!isRed(await studio.pixels()));
  }
  assert.equal(await studio.page.locator('img[src="x"]').count(), 0);
});

test("a broken or oversized drop is explained, and the game goes on", async (workshop) => {
  const studio = await playDart(workshop);
  const broken = [
    [{ "bad.obj": "v 0 0 0\nf 1 2 3" }, /bad\.obj:2 .*f 1 2 3/],
    [{ "empty.stl": "" }, /empty\.stl .*empty/],
    [{ "notes.txt": "hello" }, /notes\.txt .*obj/i],
  ];
  for (const [files, message] of broken) {
    await studio.rebuilds(() => studio.drop(files));
    assert.match(await studio.text("#trouble"), message);
  }
  await workshop.write("huge.stl", "");
  await truncate(workshop.path("huge.stl"), 300 << 20);
  await studio.page.setInputFiles("#files", workshop.path("huge.stl"));
  await studio.sees("#notice", "That is 300 MiB, and the most that can be dropped is 256 MiB.");
  await studio.runsFor(10);
});

test("a long import shows its progress, and a newer change takes its place", async (workshop) => {
  const studio = await playDart(workshop);
  await workshop.write("sheet.obj", sheet(400));
  // The page itself makes the change, at the moment that it shows the progress.
  await studio.page.evaluate(() => {
    const build = document.querySelector("#build");
    new MutationObserver((_, observer) => {
      if (!build.textContent.includes("sheet.obj")) return;
      window.progress = { text: build.textContent, hasBar: document.querySelector("#progress").checkVisibility() };
      observer.disconnect();
      document.querySelector("#close-drop").click();
    }).observe(build, { childList: true });
  });
  await studio.rebuilds(() => studio.page.setInputFiles("#files", workshop.path("sheet.obj")));
  const { text, hasBar } = await studio.page.evaluate(() => window.progress);
  assert.match(text, /^Reading [\d,]+ KiB of sheet\.obj/);
  assert(hasBar);
  assert.equal((await studio.download(".nes")).name, "dart.nes");
});
