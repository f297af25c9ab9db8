// npm run bench -- STATEWISE FILE N: times Ricochet puzzle N of FILE on the page, and on one thread
// of the native command STATEWISE, in turns.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { launch } from "./browser.js";
import { serve } from "./site.js";

const ROUNDS = 7;

const [command, given, number] = process.argv.slice(2);
if (!command || !given || !number) throw new Error("usage: npm run bench -- STATEWISE FILE N");
const from = process.env.INIT_CWD ?? ".";
const [program, file] = [
  command.includes("/") ? resolve(from, command) : command,
  resolve(from, given),
];

/** @returns {number} */
function native() {
  const args = ["ricochet", "solve", file, "--only", number, "--threads", "1", "--json"];
  return JSON.parse(execFileSync(program, args, { encoding: "utf8" })).seconds;
}

/** @param {import("playwright-core").Page} page */
async function onPage(page) {
  await page.setInputFiles("#file", file);
  await page.selectOption("#entry", { index: Number(number) - 1 });
  await page.click("#solve");
  const status = await page.locator("#status", { hasText: "Solved" }).innerText();
  return Number(/([\d.]+) s\b/.exec(status)?.[1]);
}

/** @param {number[]} values */
function median(values) {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

const [site, browser] = [await serve(0), await launch()];
const times = { native: /** @type {number[]} */ ([]), page: /** @type {number[]} */ ([]) };
for (let round = 0; round < ROUNDS; round++) {
  times.native.push(native());
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForSelector("#solve:enabled");
  times.page.push(await onPage(page));
  await page.close();
}
await browser.close();
site.close();

const [ours, theirs] = [median(times.native), median(times.page)];
const wasm = readFileSync(new URL("../site/statewise_bg.wasm", import.meta.url));
console.log(`native ${ours} s, page ${theirs} s, ratio ${(theirs / ours).toFixed(2)}`);
console.log(`WebAssembly: ${wasm.length} bytes, ${gzipSync(wasm).length} gzipped`);
