// Starts the installed Chromium, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("no Chromium on PATH; set CHROMIUM to its program");
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  return chromium.launch({ executablePath, args: [...args, "--disable-gpu", "--disable-sync"] });
}
