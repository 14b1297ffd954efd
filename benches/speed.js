// Throughput of the learners, in Chromium and natively, compared with MOA's and River's.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getCommandOutput, PROJECT_ROOT } from "../scripts/commands.ts";
import {
  captureOutput,
  computeGeometricMean,
  computeMean,
  findFastestPass,
  formatPercent,
  formatRatio,
  formatThousands,
  getCliReport,
  measureSeconds,
  printTable,
} from "./helpers.js";
import { runSessionJob } from "./launch-browser.js";

const LEARNER_IDS = ["rule-list", "hoeffding-rules", "hoeffding-tree"];
/** River and MOA's VFDR are too slow for complete streams. */
const PREFIX_ROW_COUNT = 20_000;
const PYTHON = process.env.PYTHON ?? "python3";

/** Runs in `tempDirectory`, because MOA's VFDR writes a log to its working directory. */
function runMoa({ suiteDirectory, tempDirectory }, name, learner, ...maxRowCount) {
  const args = [
    "-cp",
    join(suiteDirectory, "moa.jar"),
    join(PROJECT_ROOT, "benches", "Moa.java"),
    join(suiteDirectory, `${name}.arff`),
  ];
  return JSON.parse(
    captureOutput("java", [...args, learner, ...maxRowCount], { cwd: tempDirectory }),
  );
}

const extractMetrics = ({ rows, learners: [{ accuracy, rules, seconds, last_fit }] }) => ({
  accuracy,
  rules,
  seconds,
  speed: rows / seconds,
  speedWithLastFit: rows / (seconds + last_fit.seconds),
});

function runInChromium({ browser }, path, id) {
  const setup = { learners: [{ id }], file: { order: "time" } };
  return findFastestPass(async () =>
    extractMetrics((await browser.runInWorker(runSessionJob, path, setup)).report),
  );
}

/** Compares learning throughput, excluding parsing, with MOA's Hoeffding Tree. */
export async function benchmarkSpeed(suite) {
  const hasRiver = getCommandOutput(PYTHON, "-c", "import river") !== undefined;
  const results = [];
  for (const name of suite.streams) {
    const path = join(suite.suiteDirectory, `${name}.csv`);
    const result = { name, moa: runMoa(suite, name, "trees.HoeffdingTree") };
    if (hasRiver)
      result.river = JSON.parse(
        captureOutput(PYTHON, [
          join(PROJECT_ROOT, "benches", "river_tree.py"),
          path,
          PREFIX_ROW_COUNT,
        ]),
      );
    for (const id of LEARNER_IDS) {
      const native = await findFastestPass(
        () => extractMetrics(getCliReport(path, "--learner", id, "--order", "time")),
        { budgetMs: 300 },
      );
      result[id] = { ...(await runInChromium(suite, path, id)), native: native.speed };
    }
    results.push(result);
  }

  const createSpeedupGetter = (id, field) => (result) => result[id][field] / result.moa.speed;
  const speedupGetters = LEARNER_IDS.flatMap((id) => [
    createSpeedupGetter(id, "speed"),
    createSpeedupGetter(id, "native"),
  ]);
  speedupGetters.push(createSpeedupGetter(LEARNER_IDS[0], "speedWithLastFit"));
  const formatSpeeds = (result) =>
    [result.moa, result.river, ...LEARNER_IDS.map((id) => result[id])].map((entry) =>
      entry ? formatThousands(entry.speed) : "–",
    );
  printTable(
    "Thousands of rows a second, ours in Chromium",
    ["Stream", "MOA's tree", "River's tree", ...LEARNER_IDS],
    results.map((result) => [result.name, ...formatSpeeds(result)]),
  );
  printTable(
    "Times as fast as MOA's Hoeffding Tree",
    [
      "Stream",
      ...LEARNER_IDS.flatMap((id) => [`${id}, Chromium`, "native"]),
      "rule-list with its last fit, Chromium",
    ],
    [
      ...results.map((result) => [
        result.name,
        ...speedupGetters.map((getSpeedup) => formatRatio(getSpeedup(result))),
      ]),
      [
        "**Geometric mean**",
        ...speedupGetters.map(
          (getSpeedup) => `**${formatRatio(computeGeometricMean(results.map(getSpeedup)))}**`,
        ),
      ],
    ],
  );
  const formatAccuracyAndSize = (entry) =>
    entry ? `${formatPercent(entry.accuracy)} (${Math.round(entry.rules)})` : "–";
  const resultKeys = ["moa", "river", ...LEARNER_IDS];
  const averageMetrics = (key) =>
    results[0][key] && {
      accuracy: computeMean(results.map((entry) => entry[key].accuracy)),
      rules: computeMean(results.map((entry) => entry[key].rules)),
    };
  printTable(
    "Accuracy in percent, and rules or leaves",
    ["Stream", "MOA's tree", "River's tree, first 20,000 rows", ...LEARNER_IDS],
    [
      ...results.map((result) => [
        result.name,
        ...resultKeys.map((key) => formatAccuracyAndSize(result[key])),
      ]),
      ["**Mean**", ...resultKeys.map((key) => `**${formatAccuracyAndSize(averageMetrics(key))}**`)],
    ],
  );
}

/** Compares the paper's learner with MOA's VFDR, on a prefix of three streams. */
export async function benchmarkVfdr(suite) {
  const rows = [];
  for (const name of ["sea", "rt", "elec"]) {
    const prefixPath = join(suite.tempDirectory, `${name}-head.csv`);
    writeFileSync(
      prefixPath,
      readFileSync(join(suite.suiteDirectory, `${name}.csv`), "utf8")
        .split("\n", PREFIX_ROW_COUNT + 1)
        .join("\n"),
    );
    const moaResult = runMoa(suite, name, "rules.RuleClassifier", PREFIX_ROW_COUNT);
    const browserResult = await runInChromium(suite, prefixPath, "hoeffding-rules");
    rows.push([
      name,
      (moaResult.speed / 1000).toFixed(1),
      formatThousands(browserResult.speed),
      formatRatio(browserResult.speed / moaResult.speed),
    ]);
  }
  printTable(
    "Thousands of rows a second on the first 20,000 rows",
    ["Stream", "MOA's VFDR", "hoeffding-rules, Chromium", "Ratio"],
    rows,
  );
}

/** Compares the page's end-to-end time with that of MOA's EvaluatePrequential task. */
export async function benchmarkPage({ suiteDirectory, browser }) {
  const rows = [];
  for (const name of ["covtype", "airlines"]) {
    const task = `EvaluatePrequential -l trees.HoeffdingTree -s (ArffFileStream -f ${join(suiteDirectory, `${name}.arff`)})`;
    const moaResult = await findFastestPass(async () => ({
      seconds: await measureSeconds(() =>
        captureOutput("java", ["-cp", join(suiteDirectory, "moa.jar"), "moa.DoTask", task]),
      ),
    }));
    const browserResult = await findFastestPass(() =>
      browser.runInPage(join(suiteDirectory, `${name}.csv`)),
    );
    const longestTaskText = browserResult.longestTask
      ? `${browserResult.longestTask} ms`
      : "under 50 ms";
    rows.push([
      name,
      moaResult.seconds.toFixed(2),
      browserResult.seconds.toFixed(2),
      (browserResult.seconds / moaResult.seconds).toFixed(2),
      longestTaskText,
    ]);
  }
  printTable(
    "Seconds from start to finish",
    ["File", "MOA's EvaluatePrequential", "The page", "Share", "Longest main-thread task"],
    rows,
  );
}
