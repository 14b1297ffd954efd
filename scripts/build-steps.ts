// The steps from a fresh clone to a built site. Each installs its missing prerequisites.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  exitWithError,
  getCommandOutput,
  PROJECT_ROOT,
  runCommand,
  runNpm,
  runPackageBinary,
} from "./commands.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

export function installPackages() {
  const installedLockfile = statSync(join(PROJECT_ROOT, "node_modules", ".package-lock.json"), {
    throwIfNoEntry: false,
  });
  const lockfile = statSync(join(PROJECT_ROOT, "package-lock.json"));
  if (!installedLockfile || installedLockfile.mtimeMs < lockfile.mtimeMs) {
    runNpm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
  }
}

export function installWasmTarget() {
  const directory = getCommandOutput("rustc", "--print", "target-libdir", "--target", WASM_TARGET);
  if (!directory) {
    exitWithError("Rust is needed to build the app. Install it from https://rustup.rs.");
  }
  if (!existsSync(directory)) runCommand("rustup", "target", "add", WASM_TARGET);
}

/** The CLI's version must equal that of the `wasm-bindgen` crate in Cargo.lock. */
function installWasmBindgen() {
  const lockfile = readFileSync(join(PROJECT_ROOT, "Cargo.lock"), "utf8");
  const version = lockfile.match(/name = "wasm-bindgen"\s+version = "(.+)"/)?.[1];
  if (getCommandOutput("wasm-bindgen", "--version") === `wasm-bindgen ${version}`) return;
  const flags = ["--bin=wasm-bindgen", "--root=.tools", "--locked", "--debug"];
  runCommand("cargo", "install", `wasm-bindgen-cli@${version}`, ...flags);
}

/**
 * Writes the wasm module, its JavaScript bindings and its types to pkg/. It omits wasm-opt, which
 * after LTO takes two minutes to save 1% of the gzipped size and gives no speedup.
 */
export function buildWasm() {
  installWasmTarget();
  installWasmBindgen();
  const cargoFlags = ["--lib", "--crate-type=cdylib", `--target=${WASM_TARGET}`, "--release"];
  runCommand("cargo", "rustc", ...cargoFlags);
  const metadata = getCommandOutput("cargo", "metadata", "--format-version=1", "--no-deps");
  const targetDirectory = JSON.parse(metadata ?? "").target_directory;
  const wasmPath = join(targetDirectory, WASM_TARGET, "release", "hoeffding_rules.wasm");
  const bindgenFlags = ["--target=web", "--omit-default-module-path", "--remove-name-section"];
  runCommand("wasm-bindgen", wasmPath, "--out-dir=pkg", ...bindgenFlags);
}

/** Writes the static site to dist/. */
export function buildSite() {
  runPackageBinary("vite", "build", "www");
}

/** Writes the JavaScript API and its types to lib/. */
export function buildApi() {
  runPackageBinary("vite", "build", "www/api");
  runPackageBinary("tsc", "--project", "www/api");
}

/** Runs `cargo fmt` on the crate and on fuzz/, which is a separate workspace. */
export function runCargoFmt(...flags: string[]) {
  runCommand("cargo", "fmt", ...flags);
  runCommand("cargo", "fmt", "--manifest-path=fuzz/Cargo.toml", ...flags);
}
