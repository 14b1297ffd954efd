#!/usr/bin/env node
// `npx hoeffding-rules-app`: serves the built site on the loopback interface.
// This file is JavaScript because Node does not strip types under node_modules.

import { createServer } from "node:http";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 4173;
const USAGE = `Serves Hoeffding Rules to this machine only.

Usage: hoeffding-rules-app [--port NUMBER]`;

/** @type {(message: string) => never} */
const exitWithError = (message) => {
  console.error(message);
  process.exit(1);
};

/** Returns the value of `--port`, or undefined if it is absent. */
function parsePortArgument() {
  try {
    const { port, help } = parseArgs({
      options: { port: { type: "string", short: "p" }, help: { type: "boolean", short: "h" } },
    }).values;
    if (help) {
      console.log(USAGE);
      process.exit();
    }
    if (port === undefined) return undefined;
    if (/^\d+$/.test(port) && Number(port) < 65536) return Number(port);
  } catch {
    // Every argument error prints the usage text below.
  }
  exitWithError(USAGE);
}

const port = parsePortArgument();
const siteDirectory = join(import.meta.dirname, "..", "dist");
const server = createServer(sirv(siteDirectory, { etag: true, maxAge: 0 }));

server.on("listening", () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Hoeffding Rules is at http://${HOST}:${address.port}/ (Ctrl+C stops it)`);
});
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  if (error.code === "EADDRINUSE" && port === undefined) server.listen(0, HOST);
  else exitWithError(`Could not serve the app: ${error.message}. Try another --port.`);
});
server.listen(port ?? DEFAULT_PORT, HOST);
