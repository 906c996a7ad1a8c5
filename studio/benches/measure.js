// Measures the studio's frame rate, delay, rebuild time and memory, on Linux. docs/studio.md has the command.

import { readFile } from "node:fs/promises";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launchBrowser, Workshop } from "../tests/harness.js";

const FRAME_MILLISECONDS = 1000 / 60.0988;
/** Of the CPU times in /proc. */
const TICK_MILLISECONDS = 10;
const [RATE_SECONDS, PRESSES, SAVES] = [20, 100, 10];

const report = (name, text) => console.log(`${name.padEnd(8)} ${text} (load ${loadavg()[0].toFixed(1)})`);

function spread(values, unit) {
  const sorted = values.toSorted((one, other) => one - other);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(2);
  return `median ${at(0.5)}, 95th percentile ${at(0.95)}, worst ${at(1)} ${unit}`;
}

async function cpuMilliseconds(pid) {
  const [user, system] = (await readFile(`/proc/${pid}/stat`, "utf8")).split(" ").slice(13, 15).map(Number);
  return (user + system) * TICK_MILLISECONDS;
}

async function rate(studio, pid) {
  const sample = async () => [await studio.number("#frame"), performance.now(), await cpuMilliseconds(pid)];
  const before = await sample();
  await sleep(RATE_SECONDS * 1000);
  const [frames, time, cpu] = (await sample()).map((after, index) => after - before[index]);
  report("rate", `${((1000 * frames) / time).toFixed(1)} frames a second, ${(cpu / frames).toFixed(1)} ms of CPU for each`);
}

/** From a key's event until the page paints the first frame in which the console had the button down. */
async function delay(studio) {
  await studio.page.evaluate(() => {
    const button = document.querySelector('#pad [data-button="b"]');
    let pressed;
    window.delays = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp));
    new MutationObserver(() => {
      if (button.classList.contains("held")) window.delays.push(performance.now() - pressed);
    }).observe(button, { attributes: true });
  });
  for (let press = 0; press < PRESSES; press++) {
    await studio.page.keyboard.down("z");
    await sleep(100);
    await studio.page.keyboard.up("z");
    await sleep(60 + Math.random() * FRAME_MILLISECONDS);
  }
  const delays = await studio.page.evaluate(() => window.delays);
  report("delay", spread(delays.map((each) => each / FRAME_MILLISECONDS), "frames"));
}

/** From saving until the page paints the new ROM's first picture. */
async function rebuild(studio, workshop, pid) {
  const [seconds, cpuBefore] = [[], await cpuMilliseconds(pid)];
  await studio.pause();
  for (let save = 0; save < SAVES; save++) {
    await sleep(Math.random() * 100);
    const start = performance.now();
    await studio.rebuilds(() => workshop.edit("flight.s", "\n", " \n"));
    seconds.push((performance.now() - start) / 1000);
  }
  const cpu = ((await cpuMilliseconds(pid)) - cpuBefore) / SAVES / 1000;
  report("rebuild", `${spread(seconds, "s")}, ${cpu.toFixed(2)} s of CPU for each`);
  await studio.click("Play");
}

/** While a key is held, with a rebuild each minute. */
async function memory(studio, workshop, pid, minutes) {
  const browser = await studio.page.context().newCDPSession(studio.page);
  await studio.page.keyboard.down("ArrowLeft");
  for (let minute = 1; minute <= minutes; minute++) {
    await sleep(60_000);
    await browser.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await browser.send("Runtime.getHeapUsage");
    const resident = Number(/VmRSS:\s+(\d+)/.exec(await readFile(`/proc/${pid}/status`, "utf8"))[1]) / 2 ** 10;
    const heap = (usedSize + backingStorageSize) / 2 ** 20;
    const frames = await studio.number("#frame");
    report("memory", `minute ${minute}, ${frames} frames: polycart ${resident.toFixed(0)} MiB, page ${heap.toFixed(1)} MiB`);
    await studio.rebuilds(() => workshop.edit("flight.s", "\n", " \n"));
  }
}

const { values } = parseArgs({ options: { minutes: { type: "string", default: "0" } } });
const browser = await launchBrowser();
const workshop = await Workshop.open(browser);
try {
  await workshop.polycart("new", ".");
  const { address, pid } = await workshop.startStudio();
  const studio = await workshop.openPage(address);
  await studio.built();
  await studio.page.click("#screen");
  await rate(studio, pid);
  await delay(studio);
  await rebuild(studio, workshop, pid);
  await memory(studio, workshop, pid, Number(values.minutes));
} finally {
  await workshop.close();
  await browser.close();
}
