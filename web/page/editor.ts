// Setting up a Ricochet Robots board by mouse, touch or keyboard. The libraries judge each change.

import { button, checked, element, fillSelect } from "./dom.js";
import { Gallery } from "./gallery.js";
import { toFault } from "./jobs.js";
import { chooseTarget, layTiles, placeRobot, removeRobot, setup } from "./statewise.js";
import type { Colour, PrintedTarget } from "./statewise.js";
import { say } from "./status.js";

type Tool = Colour | "target";

const SIDE = 16;
const FIRST_TILES = ["1A", "2A", "3A", "4A"];
const TOOL_KEYS: Record<string, Tool> = {
  r: "red",
  g: "green",
  b: "blue",
  y: "yellow",
  s: "silver",
  t: "target",
};
const ARROW_KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function called({ colour, shape }: PrintedTarget): string {
  return `${colour ?? "wild"} ${shape}`;
}

export class Editor {
  readonly #panel = element("editor", HTMLElement);
  readonly #board = element("board", HTMLElement);
  readonly #tools = element("tools", HTMLElement);
  readonly #target = element("target", HTMLSelectElement);
  readonly #toggle = button("edit", () =>
    this.#panel.hidden ? this.#begin() : this.#setOpen(false),
  );
  readonly #remove = button("remove", () => this.#change((it) => removeRobot(it, "silver")));
  readonly #gallery = new Gallery((tiles) => this.#change((it) => layTiles(tiles, it)));
  /** The puzzle on show, if it is made of tiles. */
  #puzzle: string | undefined;
  #targets: PrintedTarget[] = [];
  #cursor = { x: 0, y: 0 };

  constructor(private readonly onChange: (puzzle: string) => void) {
    this.#board.addEventListener("click", (event) => this.#click(event));
    this.#board.addEventListener("keydown", (event) => this.#press(event));
    this.#board.addEventListener("focus", () => this.#drawCursor());
    this.#target.addEventListener("change", () => {
      const target = this.#targets[this.#target.selectedIndex];
      if (target) this.#change((it) => chooseTarget(it, target.x, target.y));
    });
  }

  /** Follows the page's puzzle, and closes if that is not one on tiles. */
  follow(puzzle: string | undefined): void {
    const found = puzzle === undefined ? null : setup(puzzle);
    this.#puzzle = found ? puzzle : undefined;
    if (!found) return this.#setOpen(false);
    this.#gallery.show(found.tiles);
    this.#targets = found.targets.sort((a, b) => called(a).localeCompare(called(b)));
    fillSelect(
      this.#target,
      this.#targets.map((target) => `Target: ${called(target)}`),
    );
    this.#target.selectedIndex = this.#targets.findIndex(({ chosen }) => chosen);
    this.#remove.hidden = !found.robots.some(({ colour }) => colour === "silver");
  }

  #begin(): void {
    if (this.#puzzle === undefined) this.onChange(layTiles(FIRST_TILES));
    this.#setOpen(true);
  }

  #setOpen(isOpen: boolean): void {
    this.#panel.hidden = !isOpen;
    this.#toggle.ariaExpanded = String(isOpen);
    this.#board.classList.toggle("editing", isOpen);
    this.#board.tabIndex = isOpen ? 0 : -1;
    this.#board.role = isOpen ? "application" : "group";
  }

  #change(edit: (puzzle: string) => string): void {
    if (this.#puzzle === undefined) return;
    try {
      this.onChange(edit(this.#puzzle));
    } catch (error) {
      this.follow(this.#puzzle);
      say(`Not possible: ${toFault(error).message}.`, "bad");
    }
  }

  #place(tool = checked(this.#tools) as Tool): void {
    const { x, y } = this.#cursor;
    this.#change((it) => (tool === "target" ? chooseTarget(it, x, y) : placeRobot(it, tool, x, y)));
  }

  #floor(): DOMRect | undefined {
    return this.#board.querySelector(".board")?.getBoundingClientRect();
  }

  #click({ clientX, clientY }: MouseEvent): void {
    const floor = this.#floor();
    if (this.#panel.hidden || !floor) return;
    const x = Math.floor(((clientX - floor.left) / floor.width) * SIDE);
    const y = Math.floor(((clientY - floor.top) / floor.height) * SIDE);
    if (Math.min(x, y) < 0 || Math.max(x, y) >= SIDE) return;
    this.#cursor = { x, y };
    this.#place();
  }

  #press(event: KeyboardEvent): void {
    if (this.#panel.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, tool] = [ARROW_KEYS[event.key], TOOL_KEYS[event.key.toLowerCase()]];
    if (arrow) {
      const within = (line: number): number => Math.max(0, Math.min(line, SIDE - 1));
      this.#cursor = { x: within(this.#cursor.x + arrow[0]), y: within(this.#cursor.y + arrow[1]) };
      say(`Column ${this.#cursor.x}, row ${this.#cursor.y}`);
    } else if (tool !== undefined || event.key === "Enter" || event.key === " ") {
      this.#place(tool);
    } else {
      return;
    }
    event.preventDefault();
    this.#drawCursor();
  }

  #drawCursor(): void {
    const [floor, frame] = [this.#floor(), this.#board.getBoundingClientRect()];
    if (!floor) return;
    const cell = floor.width / SIDE;
    Object.assign(element("cursor", HTMLElement).style, {
      left: `${floor.left - frame.left + this.#cursor.x * cell}px`,
      top: `${floor.top - frame.top + this.#cursor.y * cell}px`,
      width: `${cell}px`,
      height: `${cell}px`,
    });
  }
}
