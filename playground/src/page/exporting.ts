// What leaves the page: downloads, and the link to share.

import type { Download, Spec } from "../core/protocol";
import { toFragment } from "../work/link";
import type { Answers } from "./answers";
import { element } from "./dom";
import { clearNotice, notify } from "./notice";

const ENDINGS: Record<Download, string> = {
  picture: ".svg",
  blankPicture: "-blank.svg",
  report: "-report.html",
  handout: "-handout.html",
  json: ".json",
};
const KEEP_BLOB_MS = 60_000;

export function saveFile(name: string, text: string): void {
  // With a type of its own, the blob could be opened as a page of this site.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}

export async function download(wanted: Download, spec: Spec, answers: Answers): Promise<void> {
  if (!answers.isCurrent) {
    notify("The answers are not ready. Wait for the run to end, or stop it.");
    return;
  }
  const made = await answers.runner.download(wanted).catch(() => null);
  if (!made?.text) {
    notify(`Nothing was downloaded: ${made?.remark ?? "the work was cut short"}.`);
    return;
  }
  saveFile(spec.name.replace(/\.puz$/, ENDINGS[wanted]), made.text);
  if (made.remark) notify(`Note that ${made.remark}.`);
}

/** A link holds the spec as it was, and would mislead after a change. */
export function withdrawLink(): void {
  if (document.getElementById("link")) clearNotice();
}

export async function share(spec: Spec): Promise<void> {
  const fragment = await toFragment(spec);
  if (fragment === null) {
    notify("The spec and its files are too large for a link. Download the spec, and send that.");
    return;
  }
  const value = new URL(`#${fragment}`, location.href).href;
  let lead = "The link is copied.";
  try {
    await navigator.clipboard.writeText(value);
  } catch {
    lead = "Copy this link.";
  }
  const holds = ["the spec", ...Object.keys(spec.files)];
  const field = element("input", { id: "link", value, readOnly: true, ariaLabel: "Link" });
  notify(`${lead} It holds ${new Intl.ListFormat("en-GB").format(holds)}.`, field);
  field.focus();
  field.select();
}
