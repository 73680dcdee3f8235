// The pane of answers. Its frame has an origin of its own and a policy that forbids every request
// and every script but ours, so even a fault in the report's escaping could do no harm.

export class ReportFrame {
  onDrag: () => void = () => undefined;
  private readonly frame = document.createElement("iframe");
  private readonly loaded: Promise<unknown>;

  constructor(pane: HTMLElement) {
    this.frame.title = "Answers";
    this.frame.sandbox.add("allow-scripts");
    this.frame.srcdoc = REPORT_PAGE;
    this.loaded = new Promise((resolve) => this.frame.addEventListener("load", resolve));
    pane.append(this.frame);
    addEventListener("message", ({ source }) => {
      if (source === this.frame.contentWindow) this.onDrag();
    });
  }

  /** The reader keeps their place, unless the body is empty. */
  show(body: string): void {
    void this.loaded.then(() => this.frame.contentWindow?.postMessage(body, "*"));
  }
}
