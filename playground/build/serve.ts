// Serves `dist/` to this machine alone, on the port that PORT names, or 8000.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { DIST } from "./site";

const server = createServer(sirv(DIST, { dev: true, etag: true, brotli: true, gzip: true }));
server.on("error", ({ message }) => {
  console.error(`${message}. Choose another port with PORT.`);
  process.exitCode = 1;
});
server.listen(Number(process.env.PORT ?? 8000), "127.0.0.1", () => {
  const { address, port } = server.address() as AddressInfo;
  console.log(`The playground is at http://${address}:${port}/`);
});
