// `npm run format`: formats all the code, and applies the linter's safe fixes.

import { installPackages, runCargoFmt } from "./build-steps.ts";
import { runPackageBinary } from "./commands.ts";

installPackages();
runCargoFmt();
runPackageBinary("biome", "check", "--write");
