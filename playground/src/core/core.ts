// The core as the page sees it: a worker that is replaced whenever it crashes or is stopped.

import { Crashed } from "./instance";
import type { Modules } from "./modules";
import type { Crash, FromWorker, Kind, Reply, Request, ToWorker } from "./protocol";

// A worker made from a blob is under the page's security policy, and needs no request.
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

interface Waiting {
  resolve: (reply: never) => void;
  reject: (error: Crashed) => void;
}

export class Core {
  onProgress: (line: string) => void = () => undefined;
  memoryBytes = 0;
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];

  constructor(private readonly modules: Modules) {}

  /** Rejects with `Crashed` if the worker ends first. */
  ask<K extends Kind>(kind: K, request: Request<K>): Promise<Reply<K>> {
    const worker = (this.worker ??= this.start());
    this.send(worker, () => ({ kind, request }));
    return new Promise<Reply<K>>((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Ends the worker, and gives its memory back. */
  end(crash: Crash = { reason: "stopped" }): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.memoryBytes = 0;
    for (const { reject } of this.waiting.splice(0)) reject(new Crashed(crash));
  }

  private start(): Worker {
    const worker = new Worker(script);
    this.send(worker, (module) => ({ module }));
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.onProgress(data.progress);
      else if ("crash" in data) this.end(data.crash);
      else {
        this.memoryBytes = data.memoryBytes;
        this.waiting.shift()?.resolve(data.reply as never);
      }
    });
    worker.addEventListener("error", ({ message }) => {
      if (worker === this.worker) this.end({ reason: "bug", detail: message || "no worker" });
    });
    return worker;
  }

  private send(worker: Worker, message: (module: WebAssembly.Module) => ToWorker): void {
    this.modules.best
      .then((module) => worker.postMessage(message(module)))
      .catch((error: unknown) => {
        if (worker === this.worker) this.end({ reason: "bug", detail: String(error) });
      });
  }
}
