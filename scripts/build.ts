// `npm run build`: writes the site to dist/.

import { buildSite, buildWasm, installPackages } from "./build-steps.ts";

installPackages();
buildWasm();
buildSite();
