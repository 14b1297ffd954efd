// `npm run bench -- SUITE [BENCHMARK]...` prints the tables of docs/benchmarks.md.

import { existsSync, globSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildApi, buildSite, buildWasm, installPackages } from "../scripts/build-steps.ts";
import { exitWithError, runCommand } from "../scripts/commands.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { streams: { type: "string" }, built: { type: "boolean" } },
});
const [suiteDirectory = "", ...selectedNames] = positionals;
if (!existsSync(join(suiteDirectory, "moa.jar"))) {
  exitWithError(`Usage: npm run bench -- SUITE [speed|vfdr|page|accuracy|tables|features|scale]... [--streams a,b] [--built]
SUITE is a directory with moa.jar, and NAME.csv and NAME.arff for each stream. --built skips the builds.`);
}

if (!values.built) {
  installPackages();
  buildWasm();
  buildSite();
  buildApi();
  runCommand("cargo", "build", "--release");
}

// Imported dynamically, because they depend on the packages installed above.
const { launchBrowser } = await import("./launch-browser.js");
const { benchmarkSpeed, benchmarkVfdr, benchmarkPage } = await import("./speed.js");
const { benchmarkAccuracy, benchmarkTables } = await import("./accuracy.js");
const { benchmarkFeatures, benchmarkScaling } = await import("./features.js");
const benchmarks = {
  speed: benchmarkSpeed,
  vfdr: benchmarkVfdr,
  page: benchmarkPage,
  accuracy: benchmarkAccuracy,
  tables: benchmarkTables,
  features: benchmarkFeatures,
  scale: benchmarkScaling,
};

const arffFiles = globSync("*.arff", { cwd: suiteDirectory }).sort();
const suite = {
  suiteDirectory: resolve(suiteDirectory),
  streams: values.streams?.split(",") ?? arffFiles.map((name) => name.replace(".arff", "")),
  tempDirectory: mkdtempSync(join(tmpdir(), "hoeffding-rules-")),
  browser: await launchBrowser(),
};
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, Chromium ${suite.browser.version}, Node ${process.version}.\n`,
  );
  for (const name of selectedNames.length > 0 ? selectedNames : Object.keys(benchmarks)) {
    await (benchmarks[name] ?? exitWithError(`There is no benchmark called "${name}".`))(suite);
  }
} finally {
  await suite.browser.close();
  rmSync(suite.tempDirectory, { recursive: true });
}
