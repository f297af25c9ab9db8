// The puzzle's text: samples, files and typing, the choice within a collection, and its faults.

import { button, element, fillSelect, newButton } from "./dom.js";
import { GAMES, type Tab } from "./games.js";
import { plainFault, Runner, type Reading } from "./jobs.js";
import { decode, type Entry, type Fault } from "./statewise.js";

export type Samples = Record<Tab, { name: string; text: string }[]>;

/** Past this a text box grows sluggish. The command reads far larger files. */
const MAX_MEGABYTES = 4;
const MAX_LISTED_FAULTS = 5;
const TYPING_PAUSE_MS = 200;

interface Listener {
  /** The text has changed, and is not yet read. */
  onPending(): void;
  /** A puzzle is chosen, or there is none to choose. */
  onEntry(entry: Entry | undefined): void;
  /** The text belongs to another game. */
  onSwitch(tab: Tab, text: string): void;
}

export class Source {
  readonly #runner: Runner;
  readonly #text = element("text", HTMLTextAreaElement);
  readonly #sample = element("sample", HTMLSelectElement);
  readonly #entry = element("entry", HTMLSelectElement);
  readonly #entriesRow = element("entries", HTMLElement);
  readonly #faults = element("faults", HTMLElement);
  /** What each game had when it was left. */
  readonly #kept = new Map<Tab, string>();
  #tab: Tab | undefined;
  #entries: Entry[] = [];
  #typing = 0;

  constructor(
    module: WebAssembly.Module,
    private readonly samples: Samples,
    private readonly listener: Listener,
  ) {
    this.#runner = new Runner(module);
    this.#sample.addEventListener("change", () => {
      this.#load(this.#ownSamples()[this.#sample.selectedIndex]?.text ?? this.#text.value);
    });
    this.#entry.addEventListener("change", () => this.#choose());
    this.#text.addEventListener("input", () => {
      this.#invalidate();
      this.#typing = setTimeout(() => this.#read(false), TYPING_PAUSE_MS);
    });
    this.#acceptFiles();
  }

  /** Turns to a game, with `text`, or else with what it last had or its first sample. */
  open(tab: Tab, text?: string): void {
    if (this.#tab) this.#kept.set(this.#tab, this.#text.value);
    this.#tab = tab;
    this.#text.placeholder = GAMES[tab].placeholder;
    fillSelect(
      this.#sample,
      this.samples[tab].map(({ name }) => `Sample: ${name}`),
    );
    this.#sample.append(Object.assign(new Option("Your own"), { disabled: true }));
    this.#load(text ?? this.#kept.get(tab) ?? this.samples[tab][0]?.text ?? "");
  }

  /** Takes a puzzle that the libraries wrote, and that so needs no reading. */
  adopt(puzzle: string): void {
    this.#text.value = puzzle;
    this.#invalidate();
    this.#present({ entries: [{ name: null, puzzle, fault: null }] });
  }

  #ownSamples(): Samples[Tab] {
    return this.#tab ? this.samples[this.#tab] : [];
  }

  #acceptFiles(): void {
    const file = element("file", HTMLInputElement);
    button("open", () => file.click());
    file.addEventListener("change", () => {
      void this.#loadFile(file.files?.[0]).then(() => (file.value = ""));
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") void this.#loadFile(event.dataTransfer.files[0]);
      });
    }
  }

  async #loadFile(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 2 ** 20) {
      return this.#refuse(
        `${file.name} is over ${MAX_MEGABYTES} MB. The statewise command reads larger files.`,
      );
    }
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return this.#refuse(`${file.name} cannot be read.`);
    this.#load(decode(new Uint8Array(bytes)), true);
  }

  #refuse(why: string): void {
    this.#faults.replaceChildren(this.#describe(plainFault(why), ""));
    this.#faults.scrollIntoView({ block: "nearest" });
  }

  #load(text: string, maySwitch = false): void {
    this.#text.value = text;
    this.#invalidate();
    this.#read(maySwitch);
  }

  #invalidate(): void {
    clearTimeout(this.#typing);
    this.#runner.stop();
    const samples = this.#ownSamples();
    const sample = samples.findIndex(({ text }) => text === this.#text.value);
    this.#sample.selectedIndex = sample < 0 ? samples.length : sample;
    this.listener.onPending();
  }

  #read(maySwitch: boolean): void {
    const [tab, text] = [this.#tab, this.#text.value];
    if (!tab || !text.trim()) return this.#present({ entries: [] });
    this.#runner.start({ kind: "read", tab, text }, (news) => {
      if (news.kind === "failed") {
        this.#present({ entries: [{ name: null, puzzle: null, fault: news.fault }] });
      } else if (news.kind === "read") {
        if (maySwitch && news.reading.belongsTo) this.#switchTo(news.reading.belongsTo);
        else this.#present(news.reading);
      }
    });
  }

  #switchTo(tab: Tab): void {
    // The game that is left does not keep another's text.
    if (this.#tab) this.#kept.delete(this.#tab);
    this.#tab = undefined;
    this.listener.onSwitch(tab, this.#text.value);
  }

  #present({ entries, belongsTo }: Reading): void {
    const isEdit = entries.length === this.#entries.length;
    const chosen = isEdit ? this.#entry.selectedIndex : entries.findIndex(({ puzzle }) => puzzle);
    this.#entries = entries;
    const labels = entries.map(({ name, fault }, index) => {
      return `${index + 1}. ${name ?? "Untitled"}${fault ? " (has an error)" : ""}`;
    });
    fillSelect(this.#entry, labels);
    this.#entry.selectedIndex = Math.max(0, chosen);
    this.#entriesRow.hidden = entries.length < 2;
    this.#listFaults(belongsTo);
    this.#choose();
  }

  #choose(): void {
    this.listener.onEntry(this.#entries[this.#entry.selectedIndex]);
  }

  #listFaults(belongsTo: Tab | undefined): void {
    const found = this.#entries.flatMap(({ fault }, index) => (fault ? [{ fault, index }] : []));
    const lines = found.slice(0, MAX_LISTED_FAULTS).map(({ fault, index }) => {
      return this.#describe(fault, this.#entries.length > 1 ? `Puzzle ${index + 1}: ` : "");
    });
    if (found.length > lines.length) {
      lines.push(this.#describe(plainFault(`and ${found.length - lines.length} more`), ""));
    }
    if (belongsTo) {
      const hint = this.#describe(plainFault(`This looks like ${GAMES[belongsTo].name}.`), "");
      hint.append(newButton("Open it there", () => this.#switchTo(belongsTo)));
      lines.unshift(hint);
    }
    this.#faults.replaceChildren(...lines);
    this.#text.ariaInvalid = String(found.length > 0);
  }

  #describe({ message, line }: Fault, prefix: string): HTMLElement {
    const paragraph = Object.assign(document.createElement("p"), { className: "fault" });
    paragraph.append(prefix + message);
    if (line !== null) paragraph.append(newButton(`Go to line ${line}`, () => this.#select(line)));
    return paragraph;
  }

  #select(line: number): void {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    const middle = (this.#text.scrollHeight * (line - 0.5)) / lines.length;
    this.#text.scrollTop = middle - this.#text.clientHeight / 2;
  }
}
