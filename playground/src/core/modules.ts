// Fetches and compiles the WebAssembly: its first part at once, and the whole when asked.

import { join, type Bytes } from "./parts";

async function fetchBytes(path: string): Promise<Bytes> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export class Modules {
  private readonly first = fetchBytes(WASM_PATHS.first);
  /** What a new worker gets. Until `isWhole`, a trap may only mean that a function is missing. */
  best = this.first.then((bytes) => WebAssembly.compile(bytes));
  isWhole = false;
  /** Called once, as soon as `best` is the whole. */
  readonly onWhole: (() => void)[] = [];
  private loading: Promise<void> | undefined;

  constructor() {
    // A failure to load is told to whoever asks, and that may be later.
    this.best.catch(() => undefined);
  }

  /** After a failure, the next call tries again. */
  loadWhole(): Promise<void> {
    return (this.loading ??= this.compileWhole().catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    }));
  }

  private async compileWhole(): Promise<void> {
    const whole = join(await this.first, await fetchBytes(WASM_PATHS.rest));
    this.best = Promise.resolve(await WebAssembly.compile(whole));
    this.isWhole = true;
    for (const listener of this.onWhole) listener();
  }
}
