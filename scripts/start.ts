// `npm start`: builds the app and serves it on localhost only. Arguments go to Vite.

import { buildSite, buildWasm, installPackages } from "./build-steps.ts";
import { runPackageBinary } from "./commands.ts";

installPackages();
buildWasm();
buildSite();
runPackageBinary("vite", "preview", "www", ...process.argv.slice(2));
