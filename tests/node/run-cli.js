import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { PROJECT_ROOT } from "../../scripts/commands.ts";

export const CLI_PATH = resolve(
  PROJECT_ROOT,
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug",
  "hoeffding-rules",
);

/** Runs the debug build of the CLI, and returns its stdout. A nonzero exit throws with stderr. */
export function runCli(...args) {
  return execFileSync(CLI_PATH, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}
