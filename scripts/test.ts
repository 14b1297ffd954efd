// `npm test`: runs every check, the fastest first.

import {
  buildApi,
  buildSite,
  buildWasm,
  installPackages,
  installWasmTarget,
  runCargoFmt,
  WASM_TARGET,
} from "./build-steps.ts";
import { runCommand, runPackageBinary } from "./commands.ts";

installPackages();
installWasmTarget();

runCargoFmt("--check");
runPackageBinary("biome", "ci", "--error-on-warnings");
runCommand("cargo", "clippy", "--all-targets", "--", "-D", "warnings");
runCommand("cargo", "clippy", "--lib", `--target=${WASM_TARGET}`, "--", "-D", "warnings");
runCommand("cargo", "test");

// The remaining checks need the wasm module and its types, and compare the page with the CLI.
buildWasm();
runPackageBinary("tsc");
runPackageBinary("tsc", "--project", "www/offline");
buildSite();
buildApi();
runCommand("cargo", "build");
runCommand("node", "--test", "tests/node/**/*.test.js");
runPackageBinary("playwright", "test", "--config=tests/browser");
