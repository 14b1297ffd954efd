// Predictive accuracy on the suite. The results are machine-independent.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { computeMean, formatPercent, getCliReport, printTable, runCli } from "./helpers.js";

const LEARNER_IDS = [
  "rule-list",
  "hoeffding-tree",
  "adaptive-tree",
  "naive-bayes",
  "vfdr",
  "g-erules",
];
const MIN_PRECISIONS = [0.8, 0.9, 0.95, 0.99];
const TABULAR_DATASETS = ["telco", "ai4i", "adult", "weather", "bank"];

/** Every learner on every stream, and the precision attained at each `min-precision`. */
export function benchmarkAccuracy({ suiteDirectory, streams }) {
  const minPrecisionLearners = MIN_PRECISIONS.map(
    (minPrecision) => `rule-list:min-precision=${minPrecision}`,
  );
  const flags = [
    ...LEARNER_IDS,
    "rule-list:balance",
    "hoeffding-rules",
    ...minPrecisionLearners,
  ].flatMap((id) => ["--learner", id]);
  const results = streams.map(
    (name) =>
      getCliReport(join(suiteDirectory, `${name}.csv`), "--order", "time", ...flags).learners,
  );
  const printMetrics = (title, columns) =>
    printTable(
      title,
      ["Stream", ...columns.map(([header]) => header)],
      [
        ...results.map((learners, index) => [
          streams[index],
          ...columns.map(([, getFraction]) => formatPercent(getFraction(learners))),
        ]),
        [
          "**Mean**",
          ...columns.map(
            ([, getFraction]) =>
              `**${formatPercent(computeMean(results.map(getFraction).filter((entry) => entry !== null)))}**`,
          ),
        ],
      ],
    );
  const balancedIndex = LEARNER_IDS.length;
  const hoeffdingRulesIndex = LEARNER_IDS.length + 1;
  printMetrics("Accuracy in percent", [
    ...LEARNER_IDS.map((id, index) => [id, (learners) => learners[index].accuracy]),
    ["rule-list, backtest", (learners) => learners[0].estimate?.accuracy ?? null],
    ["Balanced accuracy with `--balance`", (learners) => learners[balancedIndex].balanced_accuracy],
    ["hoeffding-rules: right", (learners) => learners[hoeffdingRulesIndex].tentative_accuracy],
    ["abstains", (learners) => learners[hoeffdingRulesIndex].abstain_rate],
  ]);
  printMetrics(
    "Target precision: answers right, and rows answered, in percent",
    MIN_PRECISIONS.flatMap((minPrecision, index) => [
      [
        `${minPrecision}: right`,
        (learners) => learners[hoeffdingRulesIndex + 1 + index].tentative_accuracy,
      ],
      ["answered", (learners) => 1 - learners[hoeffdingRulesIndex + 1 + index].abstain_rate],
    ]),
  );
}

/** Unordered datasets: every fifth row is a test row, scored with `predict`. */
export function benchmarkTables({ suiteDirectory, tempDirectory }) {
  const [trainPath, testPath, modelPath] = ["train.csv", "test.csv", "model"].map((name) =>
    join(tempDirectory, name),
  );
  const results = TABULAR_DATASETS.map((name) => {
    const [header, ...lines] = readFileSync(join(suiteDirectory, `${name}.csv`), "utf8")
      .trimEnd()
      .split("\n");
    writeFileSync(trainPath, [header, ...lines.filter((_, index) => index % 5 !== 4)].join("\n"));
    writeFileSync(testPath, [header, ...lines.filter((_, index) => index % 5 === 4)].join("\n"));
    const trainAndTest = (...flags) => {
      const report = getCliReport(
        trainPath,
        "--learner",
        "rule-list",
        "--save",
        modelPath,
        ...flags,
      );
      const pairs = runCli(["predict", modelPath, testPath])
        .trimEnd()
        .split(/\r?\n/)
        .slice(1)
        .map((line) => line.split(",").slice(-4, -2));
      return {
        ...report.learners[0],
        classNames: report.classes,
        pairs,
        testAccuracy: computeMean(pairs.map(([label, prediction]) => Number(label === prediction))),
      };
    };
    const defaults = trainAndTest();
    const classCounts = defaults.classes.map(({ rows }) => rows);
    const minorityClass = defaults.classNames[classCounts.indexOf(Math.min(...classCounts))];
    const { pairs } = trainAndTest("--explain", minorityClass);
    const countPairs = (predicate) => pairs.filter(predicate).length;
    const f1 =
      (2 * countPairs((pair) => pair.every((entry) => entry === minorityClass))) /
      (countPairs(([label]) => label === minorityClass) +
        countPairs(([, prediction]) => prediction === minorityClass));
    return {
      name,
      defaults,
      withHoldout: trainAndTest("--holdout", 0.2),
      eightRules: trainAndTest("--max-rules", 8),
      f1,
    };
  });
  const formatAccuracyAndSize = ({ testAccuracy, rules }) =>
    `${formatPercent(testAccuracy)} (${rules})`;
  const formatSummary = (key) =>
    `**${formatAccuracyAndSize({ testAccuracy: computeMean(results.map((entry) => entry[key].testAccuracy)), rules: results.reduce((sum, entry) => sum + entry[key].rules, 0) })}**`;
  printTable(
    "Accuracy in percent on the unseen fifth, and rules",
    [
      "Table",
      "Defaults",
      "Estimate",
      "Its interval",
      "`--holdout 0.2`",
      "`--max-rules 8`",
      "F1 with `--explain`",
    ],
    [
      ...results.map(({ name, defaults, withHoldout, eightRules, f1 }) => [
        name,
        formatAccuracyAndSize(defaults),
        formatPercent(defaults.estimate.accuracy),
        defaults.estimate.interval.map((bound) => formatPercent(bound, 1)).join(" to "),
        formatAccuracyAndSize(withHoldout),
        formatAccuracyAndSize(eightRules),
        f1.toFixed(2),
      ]),
      [
        "**Mean (total)**",
        formatSummary("defaults"),
        `**${formatPercent(computeMean(results.map(({ defaults }) => defaults.estimate.accuracy)))}**`,
        "",
        formatSummary("withHoldout"),
        formatSummary("eightRules"),
        "",
      ],
    ],
  );
}
