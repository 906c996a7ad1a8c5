import assert from "node:assert/strict";
import { mkdir, rm } from "node:fs/promises";
import { inflateRawSync } from "node:zlib";
import { browserTests, countDifferences } from "./harness.js";

const test = browserTests();

/** The files of a zip, which must give each one's size before its data. */
function* unzip(zip) {
  for (let at = 0; zip.readUInt32LE(at) === 0x04034b50; ) {
    const nameEnd = at + 30 + zip.readUInt16LE(at + 26);
    const start = nameEnd + zip.readUInt16LE(at + 28);
    const end = start + zip.readUInt32LE(at + 18);
    yield [zip.toString("utf8", at + 30, nameEnd), inflateRawSync(zip.subarray(start, end))];
    at = end;
  }
}

test("polycart test replays a recording to the frames that were marked", async (workshop) => {
  await workshop.polycart("new", ".");
  const studio = await workshop.play();
  const { keyboard } = studio.page;
  await studio.page.selectOption("#region", "pal");
  await studio.click("Record");
  await studio.sees("#badge", "Recording");
  await studio.painted();

  const seen = new Map();
  const playAndMark = async (key) => {
    await keyboard.down(key);
    await studio.runsFor(30);
    const frame = await studio.pause();
    await keyboard.press("m");
    await studio.sees("#recording", `${seen.size + 1} mark`);
    seen.set(frame, await studio.pixels());
    await studio.click("Play");
  };
  await playAndMark("ArrowLeft");
  await studio.click("Reset");
  await playAndMark("ArrowUp");
  await keyboard.up("ArrowLeft");
  await studio.runsFor(10);
  await keyboard.press("m");
  await studio.click("Stop");
  await studio.page.fill("#test-name", "dive");

  const script = await studio.download(".test");
  assert.equal(script.name, "dive.test");
  assert.match(String(script.bytes), /regions pal\n[^]*hold left\n[^]*reset\n[^]*release left\n/);
  await workshop.write("tests/dive.test", script.bytes);
  assert.match(await workshop.polycart("test", "--bless", "--script", "tests/dive.test"), /blessed 3 frames/);
  for (const [frame, pixels] of seen) {
    const replayed = await workshop.read(`tests/dive.expected/frame-${frame}-pal.png`);
    assert.equal(countDifferences(await studio.pixels(replayed), pixels), 0);
    assert(new Set(pixels).size > 1);
  }

  await rm(workshop.path("tests"), { recursive: true });
  await mkdir(workshop.path("tests/dive.expected"), { recursive: true });
  const zip = await studio.download(".zip with frames");
  for (const [name, bytes] of unzip(zip.bytes)) await workshop.write(`tests/${name}`, bytes);
  assert.match(await workshop.polycart("test"), /dive\.test: ok/);
  await workshop.edit("tests/dive.test", "hold left", "hold right");
  await assert.rejects(workshop.polycart("test"), /frame-\d+/);
});
