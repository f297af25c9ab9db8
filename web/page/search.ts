// The Solve and Stop buttons.

import { button } from "./dom.js";
import { Runner, type Job, type News } from "./jobs.js";
import type { Outcome } from "./statewise.js";
import { say, sayOutcome, sayProgress, size } from "./status.js";

export class Search {
  readonly #runner: Runner;
  readonly #solve = button("solve", () => this.#start());
  readonly #stop = button("stop", () => this.#interrupt("Stopped."));
  #job: Job | undefined;
  #draft: Outcome | undefined;

  constructor(
    module: WebAssembly.Module,
    private readonly onSolution: (solution: string) => void,
  ) {
    this.#runner = new Runner(module);
  }

  /** Ends any search, and sets what Solve will do. */
  prepare(job: Job | undefined): void {
    this.#end();
    this.#job = job;
    this.#solve.disabled = !job;
  }

  #start(): void {
    if (!this.#job) return;
    this.#draft = undefined;
    say("Searching…");
    this.#showRunning(true);
    this.#runner.start(this.#job, (news) => this.#hear(news));
  }

  #hear(news: News): void {
    if (news.kind === "progress") {
      sayProgress(news.progress, this.#draft);
    } else if (news.kind === "draft") {
      this.#draft = news.outcome;
      this.onSolution(news.outcome.solution ?? "");
    } else if (news.kind === "solved") {
      this.#finish(news.outcome);
    } else if (news.kind === "failed") {
      this.#interrupt(news.fault.message);
    }
  }

  #finish(outcome: Outcome): void {
    this.#end();
    if (outcome.solution !== null) this.onSolution(outcome.solution);
    const draft = outcome.solution === null ? this.#draft : undefined;
    sayOutcome(draft ? { ...draft, optimal: false, reason: outcome.reason } : outcome);
  }

  #interrupt(why: string): void {
    this.#end();
    say(this.#draft ? `${why} The best so far has ${size(this.#draft)}.` : why, "bad");
  }

  #end(): void {
    this.#runner.stop();
    this.#showRunning(false);
  }

  #showRunning(isRunning: boolean): void {
    const [shown, gone] = isRunning ? [this.#stop, this.#solve] : [this.#solve, this.#stop];
    const hadFocus = document.activeElement === gone;
    shown.classList.remove("away");
    gone.classList.add("away");
    if (hadFocus) shown.focus();
  }
}
