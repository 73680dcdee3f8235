// The user's specs, in the browser's local storage. Writing there is synchronous, so a reload
// straight after a keystroke loses nothing.

import type { Spec } from "../core/protocol";
import { asSpec } from "./link";

const TEXT = "puz:draft:";
// Apart from the text, so that files which do not fit do not keep it from being saved.
const FILES = "puz:files:";

export interface Listed {
  id: string;
  name: string;
  text: string;
  changed: number;
}

/** The latest first. */
export function listDrafts(): Listed[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const drafts = keys.flatMap((key) => {
    const record = key.startsWith(TEXT) ? read(key) : undefined;
    const spec = asSpec(record);
    return spec ? { ...spec, id: key.slice(TEXT.length), changed: Number(record?.changed) } : [];
  });
  return drafts.sort((a, b) => b.changed - a.changed);
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(TEXT + id);
  localStorage.removeItem(FILES + id);
}

/** Where one open spec is kept. It has no place until it is first saved. */
export class Draft {
  id: string | undefined;
  /** What the last save could not keep. */
  unsaved: "text" | "files" | undefined;
  private record: string | null = null;
  private files: Spec["files"] | undefined;
  private filesFit = true;

  static open(id: string): { draft: Draft; spec: Spec } | null {
    const spec = asSpec({ ...read(TEXT + id), files: read(FILES + id) });
    if (!spec) return null;
    const draft = new Draft();
    [draft.id, draft.record, draft.files] = [id, localStorage.getItem(TEXT + id), spec.files];
    return { draft, spec };
  }

  save({ name, text, files }: Spec): void {
    try {
      // If another tab has changed it since, both versions are kept.
      const isOurs = this.id !== undefined && localStorage.getItem(TEXT + this.id) === this.record;
      const id = (isOurs && this.id) || crypto.getRandomValues(new Uint32Array(2)).join("");
      const record = JSON.stringify({ name, text, changed: Date.now() });
      localStorage.setItem(TEXT + id, record);
      [this.id, this.record] = [id, record];
      if (!isOurs || files !== this.files) {
        this.files = files;
        this.filesFit = attempt(() => writeFiles(id, files)) ?? false;
      }
      this.unsaved = this.filesFit ? undefined : "files";
    } catch {
      this.unsaved = "text";
    }
  }
}

function writeFiles(id: string, files: Spec["files"]): true {
  if (Object.keys(files).length > 0) localStorage.setItem(FILES + id, JSON.stringify(files));
  else localStorage.removeItem(FILES + id);
  return true;
}

function read(key: string): Record<string, unknown> | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(key) ?? "{}") as Record<string, unknown>);
}

/** Storage may be full, or forbidden altogether. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
