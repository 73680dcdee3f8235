// Compiles the core to WebAssembly.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./site";

const TARGET = "wasm32-unknown-unknown";
/** For locals whose address is taken. The browser's own stack is far smaller, and ends first. */
const STACK_BYTES = 16 << 20;

export function compileCore(profile: string): Uint8Array<ArrayBuffer> {
  const libraries = spawnSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (libraries.error) throw new Error("the playground needs Rust, and rustc is not on the PATH");
  if (!existsSync(libraries.stdout.toString().trim())) run("rustup", ["target", "add", TARGET]);
  run("cargo", [
    ...["rustc", "--lib", "--crate-type", "cdylib", "--no-default-features", "--locked"],
    ...["--target", TARGET, "--target-dir", "target/wasm", "--profile", profile],
    ...["--", "--cfg", "playground", "-C", `link-arg=-zstack-size=${STACK_BYTES}`],
  ]);
  return readFileSync(join(REPOSITORY, "target/wasm", TARGET, profile, "puzspec.wasm"));
}

function run(program: string, words: string[]): void {
  const { status } = spawnSync(program, words, { cwd: REPOSITORY, stdio: "inherit" });
  if (status !== 0) throw new Error(`this failed: ${program} ${words.join(" ")}`);
}
