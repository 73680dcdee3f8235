// A spec and its files in the fragment of an address, which a browser sends to no server.

import type { Spec } from "../core/protocol";

/** A short link could otherwise unpack to gigabytes. */
export const MOST_LINKED_BYTES = 1 << 20;

/** `spec=` and then JSON, in zlib, in base64url. Null for a spec that no link may hold. */
export async function toFragment({ name, text, files }: Spec): Promise<string | null> {
  const json = new Blob([JSON.stringify({ name, text, files })]);
  if (json.size > MOST_LINKED_BYTES) return null;
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `spec=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Reads what follows `spec=`. Null if it is cut short or damaged, which zlib's checksum tells. */
export async function fromFragment(data: string): Promise<Spec | null> {
  try {
    const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const limited = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        size += chunk.length;
        if (size > MOST_LINKED_BYTES) throw new RangeError("too large");
        controller.enqueue(chunk);
      },
    });
    const packed = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]).stream();
    const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited);
    return asSpec(await new Response(json).json());
  } catch {
    return null;
  }
}

export function asSpec(value: unknown): Spec | null {
  const { name, text, files } = Object(value) as Record<string, unknown>;
  if (typeof name !== "string" || typeof text !== "string") return null;
  const entries = Object.entries(Object(files) as Record<string, unknown>);
  if (!entries.every((it): it is [string, string] => typeof it[1] === "string")) return null;
  const named = entries.map(([file, content]) => [file.toWellFormed(), content] as const);
  return { name: specName(name), text, files: Object.fromEntries(named) };
}

/** Always ends in `.puz`, so that a link cannot choose what kind of file is downloaded. */
export function specName(wanted: string): string {
  const stem = wanted
    .replace(/[\p{C}/\\]/gu, "")
    .trim()
    .replace(/\.puz$/i, "");
  return `${stem.slice(0, 80) || "untitled"}.puz`;
}
