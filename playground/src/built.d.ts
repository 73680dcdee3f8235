// What the build puts into the editor's bundle.

/** The paths of the WebAssembly's two parts, from the editor's page. */
declare const WASM_PATHS: { first: string; rest: string };
declare const WORKER_SCRIPT: string;
/** The empty page that reports are shown in. */
declare const REPORT_PAGE: string;
declare const STARTER: string;
