// The specs of `specs/`.

import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { Spec } from "../src/core/protocol";
import { read, REPOSITORY } from "./site";

/** What a new spec starts as. */
export const STARTER = read("src/cli/commands/starters/csp.puz");
/** Enough for every example, except in a build for development. */
export const LIMITS = { seconds: 2, megabytes: 1024 };

export function namesIn(folder: string): string[] {
  return readdirSync(join(REPOSITORY, folder)).sort();
}

/** Those of the files that a text names, or that a file which it names does. */
export function filesNamed(text: string, files: Map<string, string>): Record<string, string> {
  const named = new Map([["", text]]);
  for (const reader of named.values()) {
    for (const [name, content] of files) if (reader.includes(`"${name}"`)) named.set(name, content);
  }
  named.delete("");
  return Object.fromEntries(named);
}

export function examplesIn(folders: readonly string[]): Spec[] {
  const paths = folders.flatMap((it) =>
    namesIn(`specs/${it}`).map((name) => `specs/${it}/${name}`),
  );
  return paths.filter((it) => it.endsWith(".puz")).map(example);
}

/** A spec with the files beside it that it reads. */
export function example(path: string): Spec {
  const [folder, text] = [posix.dirname(path), read(path)];
  const beside = namesIn(folder).map((name) => [name, read(`${folder}/${name}`)] as const);
  return { name: posix.basename(path), text, files: filesNamed(text, new Map(beside)) };
}
