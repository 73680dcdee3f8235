// One instance of the WebAssembly, on the calling thread. Its imports are those of
// `src/playground/browser.rs`.

import type { Crash, Kind, Reply, Request } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  puz_answer: (length: number) => void;
}

/** A request ended in a trap. The instance that threw it must not be used again. */
export class Crashed extends Error {
  constructor(readonly crash: Crash) {
    super(crash.reason === "bug" ? crash.detail : crash.reason);
  }
}

export class Instance {
  onProgress: (line: string) => void = () => undefined;
  private readonly exports: Exports;
  private request = new Uint8Array();
  private reply = "";
  private panic = "";

  constructor(module: WebAssembly.Module) {
    // Addresses arrive as signed numbers.
    const bytes = (start: number, length: number): Uint8Array =>
      new Uint8Array(this.memory, start >>> 0, length >>> 0);
    const text = (start: number, length: number): string =>
      new TextDecoder().decode(bytes(start, length));
    const browser = {
      milliseconds: () => performance.now(),
      memory_bytes: () => this.memory.byteLength,
      read_request: (start: number, length: number) => bytes(start, length).set(this.request),
      write_reply: (start: number, length: number) => (this.reply = text(start, length)),
      write_panic: (start: number, length: number) => (this.panic = text(start, length)),
      write_progress: (start: number, length: number) => this.onProgress(text(start, length)),
    };
    this.exports = new WebAssembly.Instance(module, { browser }).exports as unknown as Exports;
  }

  get memory(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  ask<K extends Kind>(kind: K, request: Request<K>): Reply<K> {
    // Half a surrogate pair is no Rust string.
    const json = JSON.stringify({ [kind]: request }, (_, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value,
    );
    this.request = new TextEncoder().encode(json);
    try {
      this.exports.puz_answer(this.request.length);
    } catch (error) {
      throw new Crashed(crashOf(error, this.panic));
    }
    return JSON.parse(this.reply) as Reply<K>;
  }
}

export function crashOf(error: unknown, panic = ""): Crash {
  const detail = panic || String(error);
  if (/capacity overflow/.test(panic)) return { reason: "memory" };
  if (panic) return { reason: "bug", detail };
  // The module's own stack lies at the bottom of its memory, so overflowing it is out of bounds.
  if (/call stack|too much recursion|out of bounds/i.test(detail)) return { reason: "stack" };
  // A failed allocation aborts without a panic.
  if (/unreachable|out of memory|allocat/i.test(detail)) return { reason: "memory" };
  return { reason: "bug", detail };
}
