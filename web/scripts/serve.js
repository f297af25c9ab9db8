// Serves the built page until Ctrl-C.

import { serve } from "./site.js";

try {
  const { url } = await serve(Number(process.env.PORT ?? 8080));
  console.log(`Statewise is at ${url}`);
} catch (error) {
  console.error(`error: cannot serve the page; set PORT to a free port (${String(error)})`);
  process.exit(1);
}
