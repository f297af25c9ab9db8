// Every file of tests in one process, so that each browser starts once.

import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url));
const tests = files.filter((name) => name.endsWith(".test.js"));
await Promise.all(tests.map((name) => import(`./${name}`)));
