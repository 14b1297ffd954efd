import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const tempDirectory = mkdtempDisposableSync(join(tmpdir(), "hoeffding-rules-"));
process.on("exit", () => tempDirectory.remove());

/** Writes a file that is deleted when the process exits, and returns its path. */
export function writeTempFile(name, content) {
  const path = join(tempDirectory.path, name);
  writeFileSync(path, content);
  return path;
}
