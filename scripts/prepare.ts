// npm runs this before packing, and in a temporary clone when installing from a git URL.
// Neither is under node_modules, where Node would refuse to strip types.

import { resolve } from "node:path";
import { buildApi, buildSite, buildWasm, installPackages } from "./build-steps.ts";
import { PROJECT_ROOT } from "./commands.ts";

// npm also runs this on a plain `npm install` in a checkout, which needs no build.
const { npm_command: npmCommand = "", INIT_CWD: initialDirectory = "" } = process.env;
if (["pack", "publish"].includes(npmCommand) || resolve(initialDirectory) !== PROJECT_ROOT) {
  installPackages();
  buildWasm();
  buildSite();
  buildApi();
}
