// Runs external commands. It imports no package, because a fresh clone has none installed.
// No command goes through a shell, which would split paths at spaces.

import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const PROJECT_ROOT = dirname(import.meta.dirname);

/** The npm package that provides each binary. */
const BINARY_PACKAGES = {
  biome: "@biomejs/biome",
  playwright: "@playwright/test",
  tsc: "typescript",
  vite: "vite",
};

const SPAWN_OPTIONS: SpawnSyncOptions = {
  cwd: PROJECT_ROOT,
  env: {
    ...process.env,
    PATH: [join(PROJECT_ROOT, ".tools", "bin"), process.env.PATH].join(delimiter),
  },
};

/** Runs `command` with its output on stderr, and exits the process if it fails. */
export function runCommand(command: string, ...args: string[]) {
  spawnOrExit(command, [command], args);
}

/** Runs an npm package's binary through Node, because its Windows shim would need a shell. */
export function runPackageBinary(name: keyof typeof BINARY_PACKAGES, ...args: string[]) {
  const directory = join(PROJECT_ROOT, "node_modules", BINARY_PACKAGES[name]);
  const manifest = JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
  spawnOrExit(name, [process.execPath, join(directory, manifest.bin[name])], args);
}

/** Runs npm. Inside an npm script it goes through Node, because `npm.cmd` would need a shell. */
export function runNpm(...args: string[]) {
  const cliPath = process.env.npm_execpath;
  spawnOrExit("npm", cliPath?.endsWith("npm-cli.js") ? [process.execPath, cliPath] : ["npm"], args);
}

/** Returns the trimmed stdout of `command`, or undefined if it is missing or fails. */
export function getCommandOutput(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, SPAWN_OPTIONS);
  return status === 0 ? String(stdout).trim() : undefined;
}

export function exitWithError(message: string): never {
  console.error(message);
  process.exit(1);
}

function spawnOrExit(
  name: string,
  [executable, ...leadingArgs]: [string, ...string[]],
  args: string[],
) {
  console.error(`\n$ ${[name, ...args].join(" ").slice(0, 120)}`);
  const { status, error } = spawnSync(executable, [...leadingArgs, ...args], {
    ...SPAWN_OPTIONS,
    // `npm pack` prints the archive's name on stdout, so build output must stay off it.
    stdio: ["inherit", 2, 2],
  });
  if (error) exitWithError(`Could not start ${name}. Is it installed? (${error.message})`);
  if (status !== 0) process.exit(status ?? 1);
}
