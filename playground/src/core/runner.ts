// Runs the latest version of a spec, and drops the outcomes of earlier ones.

import { Core } from "./core";
import { Crashed } from "./instance";
import type { Modules } from "./modules";
import type { Download, Limits, Outcome, Reply, Spec } from "./protocol";

/** A run in progress is ended only after a pause in the typing, since a new worker starts cold. */
const PAUSE_MS = 300;
/** How long a stopped spec runs again, to give back its quick answers. */
const SECONDS_AFTER_A_STOP = 0.5;
/** A worker's memory never shrinks, so one that has grown past this is replaced. */
const MOST_BYTES_KEPT = 256 << 20;

export interface Listener {
  limits: () => Limits;
  progress: (line: string) => void;
  done: (outcome: Outcome) => void;
  /** Not even a new worker could say what went wrong. */
  broken: (detail: string) => void;
}

interface Job {
  spec: Spec;
  /** How often it was stopped. After the second time nothing is run. */
  stops: number;
  /** Whether it only brings a new worker to where the last one was. */
  isSilent?: boolean;
}

export class Runner {
  private readonly core: Core;
  private current: Job | undefined;
  private next: Job | undefined;
  private last: Job | undefined;
  private pause: number | undefined;

  constructor(
    private readonly modules: Modules,
    private readonly listener: Listener,
  ) {
    this.core = new Core(modules);
    modules.onWhole.push(() => this.changeWorker());
    this.core.onProgress = (line) => {
      if (this.current && !this.current.isSilent && !this.next) listener.progress(line);
    };
  }

  run(spec: Spec, isTyping: boolean): void {
    this.enqueue({ spec, stops: 0 }, isTyping ? PAUSE_MS : 0);
  }

  /** A busy worker hears no message, and so has to be ended. */
  stop(): void {
    const job = this.next ?? this.current;
    if (job && !job.isSilent) this.enqueue({ spec: job.spec, stops: job.stops + 1 }, 0);
  }

  /** Of the run that was done last. */
  async download(wanted: Download): Promise<Reply<"download">> {
    await this.modules.loadWhole();
    return this.core.ask("download", { wanted, limits: this.listener.limits() });
  }

  private changeWorker(): void {
    const job = this.next ?? this.current ?? (this.last && { ...this.last, isSilent: true });
    this.core.end();
    if (job) this.enqueue(job, 0);
  }

  private enqueue(job: Job, patience: number): void {
    this.next = job;
    clearTimeout(this.pause);
    if (this.current) this.pause = window.setTimeout(() => this.core.end(), patience);
    else void this.work();
  }

  private async work(): Promise<void> {
    for (let job; (job = this.current = this.takeNext());) {
      try {
        const outcome = await this.attempt(job);
        this.last = job;
        if (outcome && !this.next && !job.isSilent) this.listener.done(outcome);
      } catch (error) {
        if (!this.next) this.listener.broken(error instanceof Error ? error.message : "");
      }
    }
  }

  private takeNext(): Job | undefined {
    const job = this.next;
    this.next = undefined;
    clearTimeout(this.pause);
    return job;
  }

  private async attempt({ spec, stops }: Job): Promise<Outcome | undefined> {
    if (this.core.memoryBytes > MOST_BYTES_KEPT) this.core.end();
    const limits = this.listener.limits();
    if (stops > 0) limits.stopAfter = SECONDS_AFTER_A_STOP;
    try {
      if (stops > 1) throw new Crashed({ reason: "stopped" });
      return await this.core.ask("run", { spec, limits });
    } catch (error) {
      if (!(error instanceof Crashed)) throw error;
      // If only a function was missing, this puts the job back in the queue.
      if (!this.next) await this.modules.loadWhole();
      return this.next ? undefined : this.core.ask("crashed", { spec, crash: error.crash });
    }
  }
}
