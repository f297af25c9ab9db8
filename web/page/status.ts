// The line above the board, and the words for a search.

import { element } from "./dom.js";
import type { Outcome, Progress } from "./statewise.js";

const SINGULAR = { moves: "move", pushes: "push", instructions: "instruction" };
const REASONS = {
  memory: "The search ran out of memory; you can allow more, under the puzzle's text.",
  exhausted: "The search has nothing left to try.",
  cancelled: "The search was stopped.",
  time: "The search ran out of time.",
  nodes: "The search reached its limit of positions.",
};

const line = element("status", HTMLElement);

export function say(text: string, mood: "good" | "bad" | "" = ""): void {
  line.textContent = text;
  line.className = mood;
}

function effort({ seconds, nodes }: Progress): string {
  return `${nodes.toLocaleString("en")} positions, ${seconds.toFixed(2)} s`;
}

export function size({ length, metric }: Outcome): string {
  return `${length} ${length === 1 ? SINGULAR[metric] : metric}`;
}

export function sayProgress(progress: Progress, draft: Outcome | undefined): void {
  const aim = draft ? `Found ${size(draft)}. Looking for the shortest…` : "Searching…";
  const bound = progress.lowerBound ? `, length at least ${progress.lowerBound}` : "";
  say(`${aim} ${effort(progress)}${bound}`);
}

export function sayOutcome(outcome: Outcome): void {
  const reason = outcome.reason ? REASONS[outcome.reason] : "";
  if (outcome.status === "solved") {
    const proof = outcome.optimal ? "the fewest possible" : "perhaps not the fewest";
    say(
      `Solved in ${size(outcome)}, ${proof} (${outcome.seconds.toFixed(2)} s). ${reason}`,
      "good",
    );
  } else if (outcome.status === "unsolvable") {
    say("This puzzle has no solution.", "bad");
  } else {
    say(`No solution yet. ${reason}`, "bad");
  }
}
