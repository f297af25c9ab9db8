// A server and a Chromium for a file of tests, and the page as a user sees it.

import assert from "node:assert/strict";
import { after, before } from "node:test";

import { launch } from "../scripts/browser.js";
import { serve } from "../scripts/site.js";

let site, browser;

before(async () => {
  [site, browser] = await Promise.all([serve(0), launch()]);
});

after(async () => {
  await browser.close();
  site.close();
});

/** Opens the page in a fresh profile. The test fails if the page throws, or breaks its policy. */
export async function open(t, { url = site.url, ...options } = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, ...options });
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
  await says(page, "#status", "Press");
}

export async function paste(page, text) {
  await page.fill("#text", text);
  await page.locator("#status", { hasNotText: "Reading" }).waitFor();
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
