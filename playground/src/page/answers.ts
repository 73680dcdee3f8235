// Runs the open spec at each change, and shows the report, the marks and the status line.

import type { Modules } from "../core/modules";
import type { Limits, Outcome } from "../core/protocol";
import { Runner } from "../core/runner";
import { showMarks } from "../editor/marks";
import { ReportFrame } from "../report/frame";
import { attempt } from "../work/drafts";
import { byId, onClick } from "./dom";
import type { Change, Workspace } from "./workspace";

/** Half-typed text is mostly wrong, so its errors wait for a longer pause than answers do. */
const ERROR_DELAY_MS = 500;
/** Set during a long run. A page that finds it was ended by the system, perhaps for its memory. */
const RUNNING = "puz:running";
const VERDICTS = ["passed", "failed", "invalid", "undecided"];

export class Answers {
  readonly runner: Runner;
  readonly frame = new ReportFrame(byId("answers", HTMLElement));
  /** Called at each answer, and during a search of a second or more. */
  onUnderWay: () => void = () => undefined;
  /** Whether what is shown belongs to the text in the editor. */
  isCurrent = false;
  private change: Change = "opened";
  private started = 0;
  private delay: number | undefined;
  private readonly timeLimit = byId("time-limit", HTMLSelectElement);

  constructor(
    modules: Modules,
    private readonly workspace: Workspace,
  ) {
    this.runner = new Runner(modules, {
      limits: () => this.limits(),
      progress: (line) => this.showProgress(line),
      done: (outcome) => this.receive(outcome),
      broken: (detail) => this.setState("broken", `puz could not run. Try a reload. (${detail})`),
    });
    onClick("run", () => this.run("other"));
    onClick("stop", () => this.runner.stop());
    this.timeLimit.addEventListener("change", () => this.run("other"));
    addEventListener("pagehide", () => attempt(() => sessionStorage.removeItem(RUNNING)));
  }

  run(change: Change): void {
    const isFirst = this.started === 0;
    [this.change, this.started, this.isCurrent] = [change, performance.now(), false];
    clearTimeout(this.delay);
    if (change === "opened") this.frame.show("");
    if (isFirst && attempt(() => sessionStorage.getItem(RUNNING))) {
      this.setState("held", "The page closed during the last run. Press Run to try again.");
      return;
    }
    this.setState("running", isFirst ? "Loading…" : undefined);
    this.runner.run(this.workspace.spec, change === "typed");
  }

  private limits(): Limits {
    // A phone ends a page that takes much more, without a word.
    const megabytes = matchMedia("(pointer: coarse)").matches ? 384 : 1024;
    return { seconds: Number(this.timeLimit.value) || null, megabytes };
  }

  private showProgress(line: string): void {
    attempt(() => sessionStorage.setItem(RUNNING, "yes"));
    const seconds = Math.floor((performance.now() - this.started) / 1000);
    if (seconds > 0) this.onUnderWay();
    byId("progress", HTMLElement).textContent = `${seconds} s · ${line}`;
    const status = byId("status", HTMLElement);
    if (status.textContent !== "Searching…") status.textContent = "Searching…";
  }

  private receive(outcome: Outcome): void {
    const show = (): void => {
      this.frame.show(outcome.report);
      showMarks(this.workspace.view, outcome);
      this.isCurrent = true;
      this.setState(VERDICTS[outcome.exitCode] ?? "broken", outcome.summary || "Nothing is asked.");
      this.onUnderWay();
    };
    if (outcome.hasStarted || this.change !== "typed") show();
    else this.delay = window.setTimeout(show, ERROR_DELAY_MS);
  }

  private setState(state: string, status?: string): void {
    attempt(() => sessionStorage.removeItem(RUNNING));
    document.body.dataset.state = state;
    byId("progress", HTMLElement).textContent = "";
    if (status !== undefined) byId("status", HTMLElement).textContent = status;
    // Not `disabled`, which would take the focus from it.
    byId("stop", HTMLElement).ariaDisabled = String(state !== "running");
  }
}
