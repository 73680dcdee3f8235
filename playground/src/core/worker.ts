// The script of a worker. It is sent the module, and then answers requests in their order.

import { Crashed, crashOf, Instance } from "./instance";
import type { FromWorker, ToWorker } from "./protocol";

const send = (message: FromWorker): void => postMessage(message);
let instance: Instance | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      instance = new Instance(data.module);
      instance.onProgress = (progress) => send({ progress });
    } else if (instance) {
      const reply = instance.ask(data.kind, data.request);
      send({ reply, memoryBytes: instance.memory.byteLength });
    }
  } catch (error) {
    instance = undefined;
    send({ crash: error instanceof Crashed ? error.crash : crashOf(error) });
  }
});
