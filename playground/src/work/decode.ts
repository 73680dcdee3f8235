// A file's text: UTF-8, or what a byte order mark says. The core's decoder would bring the tables
// of every other encoding into the download.

const MOST_MEGABYTES = 16;
const MARKS: Partial<Record<string, string>> = { "255,254": "utf-16le", "254,255": "utf-16be" };
const NOT_TEXT = "it is not UTF-8 text. From a spreadsheet, save it as CSV UTF-8";

export async function decode(file: File): Promise<{ text: string } | { fault: string }> {
  if (file.size > MOST_MEGABYTES << 20) return { fault: `it is larger than ${MOST_MEGABYTES} MB` };
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { fault: "it cannot be read" };
  const encoding = MARKS[new Uint8Array(bytes.slice(0, 2)).join()] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? { fault: NOT_TEXT } : { text };
  } catch {
    return { fault: NOT_TEXT };
  }
}
