/** Has the whole site stored for later visits. `root` leads from this page to the site's top. */
export function keepOffline(root: string): void {
  // A page that is not served over HTTPS or from this machine has no service workers.
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register(`${root}service-worker.js`).catch(() => undefined);
}
