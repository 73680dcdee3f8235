// The messages of `src/playground/requests.rs`. Offsets count UTF-16 units.

export interface Spec {
  readonly name: string;
  readonly text: string;
  /** The text of each file that it may read, by name. */
  readonly files: Readonly<Record<string, string>>;
}

export interface Limits {
  /** For each puzzle. */
  seconds: number | null;
  megabytes: number;
  /** The seconds after which the whole run counts as stopped. */
  stopAfter?: number;
}

export type Crash = { reason: "stack" | "memory" | "stopped" } | { reason: "bug"; detail: string };

export interface Finding {
  from: number;
  to: number;
  severity: "warning" | "undecided" | "failure" | "error";
  code: string;
  message: string;
}

export interface Outcome {
  /** The body of the HTML report. */
  report: string;
  summary: string;
  exitCode: number;
  /** False for a spec with a mistake that kept it from running. */
  hasStarted: boolean;
  findings: Finding[];
  hints: { at: number; label: string }[];
}

export type Download = "picture" | "blankPicture" | "report" | "handout" | "json";
export type Highlight = [from: number, to: number, kind: string];

export interface Imported {
  format: string;
  text: string;
  puzzles: number;
  /** Why puzzles were left out, and any warnings. */
  remarks: string[];
}

interface Messages {
  run: [{ spec: Spec; limits: Limits }, Outcome];
  crashed: [{ spec: Spec; crash: Crash }, Outcome];
  download: [
    { wanted: Download; limits: Limits },
    { text: string | null; remark: string | null } | null,
  ];
  preview: [{ spec: Spec; limits: Limits }, string | null];
  highlight: [{ text: string }, Highlight[]];
  complete: [
    { spec: Spec; offset: number },
    { label: string; icon: string; markdown: string | null }[],
  ];
  hover: [{ spec: Spec; offset: number }, { from: number; to: number; markdown: string } | null];
  format: [{ text: string }, string | null];
  import: [{ name: string; text: string }, Imported | null];
}

export type Kind = keyof Messages;
export type Request<K extends Kind> = Messages[K][0];
export type Reply<K extends Kind> = Messages[K][1];

export type ToWorker = { module: WebAssembly.Module } | { kind: Kind; request: Request<Kind> };

export type FromWorker =
  { progress: string } | { reply: Reply<Kind>; memoryBytes: number } | { crash: Crash };
