// The worker for everything but runs, so that the editor is served during a long search.

import { Core } from "./core";
import type { Modules } from "./modules";
import type { Kind, Reply, Request } from "./protocol";

const PATIENCE_MS = 20_000;

export class Assistant {
  private readonly core: Core;

  constructor(private readonly modules: Modules) {
    this.core = new Core(modules);
    modules.onWhole.push(() => this.core.end());
  }

  /** Null if the request crashed the worker or took too long. */
  async ask<K extends Kind>(kind: K, request: Request<K>): Promise<Reply<K> | null> {
    let alarm: number | undefined;
    const wasWhole = this.modules.isWhole;
    try {
      await this.modules.best;
      alarm = window.setTimeout(() => this.core.end(), PATIENCE_MS);
      return await this.core.ask(kind, request);
    } catch {
      if (wasWhole) return null;
    } finally {
      clearTimeout(alarm);
    }
    return this.modules.loadWhole().then(
      () => this.ask(kind, request),
      () => null,
    );
  }
}
