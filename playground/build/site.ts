// The files of the site, gathered in memory and written at the end.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(REPOSITORY, "playground/dist");

/** A path counts from the top of the repository. */
export function read(path: string): string {
  return readFileSync(join(REPOSITORY, path), "utf8").replaceAll("\r\n", "\n");
}

export class Site {
  readonly files = new Map<string, string | Uint8Array>();

  add(path: string, content: string | Uint8Array): void {
    this.files.set(path, content);
  }

  /** Names a file for its content, so that no cache can pair it with another build's. */
  addAsset(name: string, content: string | Uint8Array): string {
    const digest = createHash("sha256").update(content).digest("hex").slice(0, 10);
    const path = `assets/${name.replace(/\.\w+$/, `-${digest}$&`)}`;
    this.add(path, content);
    return path;
  }

  version(): string {
    const hash = createHash("sha256");
    for (const [path, content] of this.files) hash.update(path).update(content);
    return hash.digest("hex").slice(0, 10);
  }

  /** With `compresses`, each file has a `.br` and a `.gz` beside it, for servers that look. */
  write(compresses: boolean): void {
    rmSync(DIST, { recursive: true, force: true });
    for (const [path, content] of this.files) {
      const file = join(DIST, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      if (!compresses) continue;
      const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
      writeFileSync(`${file}.br`, brotliCompressSync(content, { params }));
      writeFileSync(`${file}.gz`, gzipSync(content, { level: constants.Z_BEST_COMPRESSION }));
    }
  }
}
