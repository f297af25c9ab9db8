// Choosing tiles by their looks.

import { element, newButton } from "./dom.js";
import { tileNames, tilesPicture } from "./statewise.js";

/** In reading order. `index` counts clockwise, as the libraries do. */
const CORNERS = [
  { name: "top left", index: 0, column: 0, row: 0 },
  { name: "top right", index: 1, column: 1, row: 0 },
  { name: "bottom left", index: 3, column: 0, row: 1 },
  { name: "bottom right", index: 2, column: 1, row: 1 },
];
type Corner = (typeof CORNERS)[number];

/** A button that shows a face as it lies in a corner: a quarter of a board's picture. */
function tileButton(face: string, corner: Corner, onClick: () => void): HTMLButtonElement {
  const made = Object.assign(newButton(face, onClick), { className: "tile" });
  const picture = tilesPicture(CORNERS.map(() => face));
  made.insertAdjacentHTML("afterbegin", picture.frame(0));
  picture.free();
  const svg = made.querySelector("svg");
  if (svg) {
    const box = svg.viewBox.baseVal;
    const half = box.width / 2;
    svg.setAttribute(
      "viewBox",
      [box.x + corner.column * half, box.y + corner.row * half, half, half].join(" "),
    );
    svg.querySelector("title")?.remove();
    svg.ariaHidden = "true";
  }
  return made;
}

export class Gallery {
  readonly #corners = element("corners", HTMLElement);
  readonly #dialog = element("gallery", HTMLDialogElement);
  #tiles: string[] = [];

  constructor(private readonly onChoice: (tiles: string[]) => void) {}

  show(tiles: string[]): void {
    if (tiles.join() === this.#tiles.join()) return;
    this.#tiles = tiles;
    const buttons = CORNERS.map((corner) => {
      const face = tiles[corner.index] ?? "";
      const made = tileButton(face, corner, () => this.#open(corner));
      return Object.assign(made, { ariaLabel: `Change the ${corner.name} tile, now ${face}` });
    });
    this.#corners.replaceChildren(...buttons);
  }

  #open(corner: Corner): void {
    const buttons = tileNames()
      .sort()
      .map((face) => {
        const made = tileButton(face, corner, () => this.#choose(corner, face));
        return Object.assign(made, { ariaCurrent: String(face === this.#tiles[corner.index]) });
      });
    element("gallery-title", HTMLElement).textContent = `The ${corner.name} tile`;
    element("faces", HTMLElement).replaceChildren(...buttons);
    this.#dialog.showModal();
  }

  #choose(corner: Corner, face: string): void {
    this.#dialog.close();
    this.onChoice(this.#tiles.with(corner.index, face));
    this.#corners.querySelectorAll("button")[CORNERS.indexOf(corner)]?.focus();
  }
}
