// A server and browsers for the tests, and the page as a user sees it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { launch } from "../scripts/browser.js";
import { serve } from "../scripts/site.js";

const VIEWPORTS = { desktop: { width: 1280, height: 900 }, phone: { width: 360, height: 740 } };

const browsers = {};
let site;

before(async () => {
  site = await serve(0);
});

after(async () => {
  for (const browser of Object.values(browsers)) await (await browser).close();
  site.close();
});

/** Runs a test on a fresh page in each browser, at each size. With `BRIEF` set, each browser has one size. */
export function everywhere(name, run) {
  const pairs = [
    ["chromium", "desktop"],
    ["firefox", "phone"],
    ["chromium", "phone"],
    ["firefox", "desktop"],
  ];
  for (const [browser, size] of pairs.slice(0, process.env.BRIEF ? 2 : 4)) {
    test(`${name} (${browser}, ${size})`, async (t) =>
      run(await open(t, { browser, viewport: VIEWPORTS[size] }), t));
  }
}

/** Opens the page in a fresh profile. The test fails if the page throws, or breaks its policy. */
export async function open(t, { url = site.url, browser = "chromium", ...options } = {}) {
  const permissions = browser === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
  const context = await (
    await (browsers[browser] ??= launch(browser))
  ).newContext({ permissions, ...options });
  const [page, problems] = [await context.newPage(), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  await page.goto(url);
  await says(page, "#status", "Press");
  return page;
}

export async function says(page, selector, text) {
  const found = page.locator(selector, { hasText: text });
  await found.waitFor();
  return found.innerText();
}

export async function choose(page, game) {
  await page.getByRole("radio", { name: game }).check();
  await read(page);
}

/** Waits until the text has been read. */
export function read(page) {
  return page.locator("#status", { hasNotText: /Reading|Loading/ }).waitFor();
}

export async function paste(page, text) {
  await page.fill("#text", text);
  await read(page);
}

export async function solve(page) {
  await page.click("#solve");
  await says(page, "#status", "Solved");
  return page.innerText("#solution");
}

export function picture(page) {
  return page.innerHTML("#picture");
}

export function clipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The point of the screen at which a cell of a 16x16 board is. */
export async function at(page, { x, y }) {
  await page.locator("#board").scrollIntoViewIfNeeded();
  const floor = () => document.querySelector("#picture .board").getBoundingClientRect().toJSON();
  const { left, top, width } = await page.evaluate(floor);
  return [left + ((x + 0.5) * width) / 16, top + ((y + 0.5) * width) / 16];
}

/** Pastes or drops a text, or a file with its `type` and `bytes`, on an element. */
export function transfer(page, selector, kind, content) {
  const send = (target, [kind, content]) => {
    const data = new DataTransfer();
    if (typeof content === "string") data.setData("text/plain", content);
    else data.items.add(new File([new Uint8Array(content.bytes)], "file", { type: content.type }));
    // Firefox empties the data of a made-up ClipboardEvent.
    const event = new Event(kind, { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(event, { clipboardData: data, dataTransfer: data }));
  };
  return page.locator(selector).evaluate(send, [kind, content]);
}

/** Waits until the text box holds what is wanted. */
export async function holds(page, text) {
  await page.waitForFunction((text) => document.querySelector("#text").value.includes(text), text);
  await read(page);
}
