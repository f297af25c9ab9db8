// The ways in: pastes, links, large files and screenshots.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { serve } from "../scripts/site.js";
import { coxLink, position, read as entries, toggleWall } from "../dist/node.js";
import { at, everywhere, holds, read, says, solve, transfer } from "./harness.js";

const ID = "8213+4F+A3A2667A+85";
const OTHER_ID = "B524+42+EE10D7BB+15";

/** A dark board with orange walls, in which the green robot is drawn as the target is. */
function paint([drawing, { robots, target }]) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 360 });
  const pen = canvas.getContext("2d");
  const fill = (colour, ...box) => Object.assign(pen, { fillStyle: colour }).fillRect(...box);
  fill("#111", 0, 0, 400, 360);
  pen.translate(50, 20);
  for (let cell = 0; cell < 256; cell++)
    fill("#334", (cell % 16) * 20 + 1, (cell >> 4) * 20 + 1, 18, 18);
  drawing.split("\n").forEach((row, y) => {
    [...row].forEach((symbol, x) => {
      if (symbol === "|" && y % 2) fill("#f93", x * 10 - 2, y * 10 - 12, 4, 24);
      if (symbol === "-" && x % 2) fill("#f93", x * 10 - 12, y * 10 - 2, 24, 4);
    });
  });
  const colours = { red: "#e33", green: "#3c3", blue: "#38f", yellow: "#ed2" };
  for (const { colour, x, y } of robots) fill(colours[colour], x * 20 + 4, y * 20 + 4, 12, 12);
  fill(colours[target.colour], target.x * 20 + 4, target.y * 20 + 4, 12, 12);
  return [...atob(canvas.toDataURL("image/jpeg").split(",")[1])].map((it) => it.charCodeAt(0));
}

/** A read waits for the writes before it. */
function databaseIsIdle() {
  return new Promise((resolve) => {
    indexedDB.open("statewise").onsuccess = ({ target }) => {
      target.result.transaction("texts").objectStore("texts").count().onsuccess = () => resolve();
    };
  });
}

everywhere("a puzzle or a link is taken wherever it is pasted", async (page) => {
  await transfer(page, "#text", "paste", ID);
  await says(page, "#name", ID);
  await transfer(page, "#text", "paste", `See ${coxLink(OTHER_ID)}.`);
  await holds(page, `${ID}\n\nSee`);
  assert.equal(await page.inputValue("#entry"), "1");
  assert.ok((await page.evaluate(() => location.hash)).endsWith(encodeURIComponent(OTHER_ID)));

  await transfer(page, "footer", "paste", "Dear all, see you on Friday");
  await says(page, "#notice", "no puzzle found");
  await transfer(page, "footer", "paste", coxLink(OTHER_ID).slice(0, -9));
  await says(page, "#faults", "cut short");
  await transfer(
    page,
    "h1",
    "drop",
    "https://example.org/#game=robozzle&puzzle=robot:+0+0+east%0Aslots:+2%0AbB",
  );
  await holds(page, "robot: 0 0 east");
  assert.equal(await solve(page), "_F|||||");

  const names = readFileSync("../beam/tests/fixtures/short.jsonl", "utf8");
  await transfer(
    page,
    "h1",
    "paste",
    names.replace(/"(quiet|rude)"/g, '"python3 /home/player/bots/$1.py"'),
  );
  await says(page, "#picture", /quiet\.py.*rude\.py/);
  await page.fill("#scrub", await page.getAttribute("#scrub", "max"));
  await says(page, "#caption", "crashed");
});

everywhere(
  "a screenshot is read, its doubts are marked, and it is corrected and solved",
  async (page) => {
    const wanted = entries("ricochet", OTHER_ID)[0].puzzle.replace(/^;.*\n/, "");
    const { robots, target } = position(wanted);
    const bytes = await page.evaluate(paint, [toggleWall(wanted, 4, 4, "up"), { robots, target }]);
    await transfer(page, "h1", "paste", { type: "image/jpeg", bytes });
    await says(page, "#doubts", "may be a target");
    assert.ok(
      (await page.locator("#picture .mark").count()) > 0 && (await page.isVisible("#screenshot")),
    );

    const blue = robots.find(({ colour }) => colour === "blue");
    for (const [tool, cell] of [
      ["wall", { x: 4, y: 3.6 }],
      ["blue", blue],
    ]) {
      await page.check(`[name=tool][value=${tool}]`);
      await page.mouse.click(...(await at(page, cell)));
    }
    await page.selectOption("#target", { label: "Target: blue circle" });
    await page.click("#checked");
    assert.equal(await page.inputValue("#text"), wanted);
    assert.equal(await page.locator("#picture .mark").count(), 0);
    await transfer(page, "h1", "drop", { type: "image/png", bytes: [1, 2, 3] });
    await says(page, "#notice", "could not be opened");
  },
);

everywhere("a 6 MB file opens and outlives a reload, and jobs need no server", async (page, t) => {
  const site = await serve(0);
  t.after(() => site.close());
  await page.goto(site.url);
  await read(page);
  await page.evaluate(() => {
    const puzzle = (title) => `; ${title}\nrobot: 0 0 east\nslots: 2\nbbB\n`;
    const files = new DataTransfer();
    files.items.add(
      new File([puzzle("first"), `# ${"x".repeat(6e6)}\n`, puzzle("last")], "all.txt"),
    );
    const input = Object.assign(document.querySelector("#file"), { files: files.files });
    document.querySelector("[value=robozzle]").click();
    input.dispatchEvent(new Event("change"));
  });
  await says(page, "#name", "first");
  await page.selectOption("#entry", { index: 1 });
  await page.evaluate(databaseIsIdle);
  await page.reload();
  await says(page, "#name", "last");
  assert.equal(await page.locator("#entry option").count(), 2);
  site.close();
  assert.match(await solve(page), /^_F/);
});
