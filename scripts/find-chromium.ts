// Locates the browser for tests and benchmarks, so that none has to be downloaded.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { exitWithError } from "./commands.ts";

const EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Returns $CHROMIUM, or else the path of the first Chromium executable on the PATH. */
export function findChromium(): string {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const candidates = EXECUTABLE_NAMES.flatMap((name) =>
    directories.map((directory) => join(directory, name)),
  );
  return (
    process.env.CHROMIUM ??
    candidates.find(existsSync) ??
    exitWithError(
      "The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.",
    )
  );
}
