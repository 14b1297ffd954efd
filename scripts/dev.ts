// `npm run dev`: serves the page from source, with hot reloading. Arguments go to Vite.

import { buildWasm, installPackages } from "./build-steps.ts";
import { runPackageBinary } from "./commands.ts";

installPackages();
buildWasm();
runPackageBinary("vite", "www", ...process.argv.slice(2));
