// Getting things out of the page.

import { element } from "./dom.js";

const TOAST_MS = 4000;

const toast = element("toast", HTMLElement);
let timer = 0;

/** `fallback` says where to find the text, for when the browser keeps its clipboard closed. */
export async function copy(text: string, fallback: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast.textContent = "Copied.";
  } catch {
    toast.textContent = fallback;
  }
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

export function saveSvg(name: string, svg: string): void {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.svg` }).click();
  URL.revokeObjectURL(href);
}
