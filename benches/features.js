// Every feature through every interface, on a small input and a large one.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { findFastestPass, getCliReport, measureSeconds, printTable, runCli } from "./helpers.js";
import { runSessionJob } from "./launch-browser.js";
import { writeInputs, writeLines } from "./write-inputs.js";

const ROW_COUNTS = [10_000, 1_000_000];
const MEGABYTE = 2 ** 20;

/** Jobs for the page's worker. Each returns its duration in `seconds`. */
const workerJobs = {
  generate: ({ wasm, input }) => {
    const start = performance.now();
    wasm.export_stream(input, "csv");
    return { seconds: (performance.now() - start) / 1000 };
  },
  cluster: ({ wasm, file }) => {
    const start = performance.now();
    const session = new wasm.ClusteringSession(
      { file: { unlabelled: true, target: "Outcome", order: "time" } },
      file,
    );
    while (session.advance().phase !== "finished");
    session.export_report_json();
    session.free();
    return { seconds: (performance.now() - start) / 1000 };
  },
  afterRun: ({ wasm, file, input }) => {
    const session = new wasm.Session({ file: { order: "time" } }, file);
    while (session.advance().phase !== "finished");
    const scoreFile = () => {
      const job = new wasm.ScoringJob(
        new TextEncoder().encode(session.export_rules(0, "json", "sqlite")),
        undefined,
        file,
        {},
      );
      while (job.advance()) job.take_scored_rows();
      job.free();
    };
    const tasks = {
      scoreFile,
      saveCheckpoint: () => session.save_checkpoint(),
      exportSql: () => session.export_rules(0, "sql", "sqlite"),
      drawCharts: () => session.get_charts(0).map((chart) => wasm.render_chart(chart, 800)),
    };
    const start = performance.now();
    tasks[input]();
    const seconds = (performance.now() - start) / 1000;
    session.free();
    return { seconds };
  },
};

/** Returns the CSV's rows as objects, and a factory of API learners for its columns. */
async function loadApiData(path) {
  const { Learner } = await import("../lib/index.js");
  const [columnNames, ...lines] = readFileSync(path, "utf8")
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const parseCell = (cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell));
  const rows = lines.map((cells) =>
    Object.fromEntries(cells.map((cell, index) => [columnNames[index], parseCell(cell)])),
  );
  const target = columnNames.pop();
  const columns = Object.fromEntries(
    columnNames.map((name) => [name, typeof rows[0][name] === "number" ? "numeric" : "nominal"]),
  );
  return { rows, createLearner: (learner) => new Learner({ columns, target, learner }) };
}

/** Returns, for each feature, its name and its passes for the CLI, the worker and the API. */
async function createFeaturePasses(rowCount, { browser, tempDirectory }) {
  const getPath = writeInputs(tempDirectory, rowCount);
  const catalog = await browser.runInWorker(({ wasm }) => wasm.get_catalog());
  const apiData = await loadApiData(getPath("csv"));
  const modelPath = getPath("model");
  getCliReport(getPath("csv"), "--order", "time", "--save", modelPath);
  const trainedLearner = apiData.createLearner();
  trainedLearner.learn(apiData.rows);

  const createTimedPass = (task) => async () => ({ seconds: await measureSeconds(task) });
  const createCliPass = (...args) => createTimedPass(() => runCli(args, { discardOutput: true }));
  const createWorkerPass =
    (job, input, file = getPath("csv")) =>
    () =>
      browser.runInWorker(job, file, input);
  const createRunPasses = (file, ids, order = "time") => [
    createCliPass(
      "run",
      getPath(file),
      "--order",
      order,
      ...ids.flatMap((id) => ["--learner", id]),
    ),
    createWorkerPass(
      runSessionJob,
      { learners: ids.map((id) => ({ id })), file: { order } },
      getPath(file),
    ),
  ];
  const defaultLearnerIds = catalog.defaults.learners.map(({ id }) => id);
  const learnRowByRow = () => {
    const learner = apiData.createLearner();
    for (const row of apiData.rows) {
      learner.predict(row);
      learner.learn(row);
    }
  };
  return [
    ...["csv", "gzip", "arff", "xlsx"].map((format) => [
      `Read ${format}`,
      ...createRunPasses(format, ["majority"]),
    ]),
    ...catalog.learners.map(({ id }) => [
      `Read and learn: ${id}`,
      ...createRunPasses("csv", [id]),
      createTimedPass(() => apiData.createLearner(id).learn(apiData.rows)),
    ]),
    ["Default run", ...createRunPasses("csv", defaultLearnerIds)],
    ["Default run, `--order none`", ...createRunPasses("csv", defaultLearnerIds, "none")],
    [
      "Default run, 1,000 columns (10,000 and 50,000 rows)",
      ...createRunPasses("wide", defaultLearnerIds),
    ],
    ["Default run, 100 classes", ...createRunPasses("classes", defaultLearnerIds)],
    ["Default run, 50,000 categories", ...createRunPasses("categories", defaultLearnerIds)],
    ...catalog.generators.map(({ id }) => [
      `Generate as CSV: ${id}`,
      createCliPass("generate", id, "--rows", rowCount),
      createWorkerPass(workerJobs.generate, { generator: { id }, rows: rowCount }),
    ]),
    [
      "Cluster and describe",
      createCliPass("cluster", getPath("csv"), "--target", "Outcome", "--order", "time"),
      createWorkerPass(workerJobs.cluster),
    ],
    [
      "Score a file",
      createCliPass("predict", modelPath, getPath("csv")),
      createWorkerPass(workerJobs.afterRun, "scoreFile"),
      createTimedPass(() => trainedLearner.freeze().predict(apiData.rows)),
    ],
    [
      "Save a checkpoint",
      undefined,
      createWorkerPass(workerJobs.afterRun, "saveCheckpoint"),
      createTimedPass(() => trainedLearner.save()),
    ],
    [
      "Export SQL",
      createCliPass("export", modelPath, "--format", "sql"),
      createWorkerPass(workerJobs.afterRun, "exportSql"),
      createTimedPass(() => trainedLearner.export("sql")),
    ],
    ["Draw the charts", undefined, createWorkerPass(workerJobs.afterRun, "drawCharts")],
    ["Predict and learn single rows", undefined, undefined, createTimedPass(learnRowByRow)],
  ];
}

/** Prints the milliseconds for each feature, interface and size. */
export async function benchmarkFeatures(suite) {
  const table = new Map();
  for (const [sizeIndex, rowCount] of ROW_COUNTS.entries()) {
    for (const [name, ...passes] of await createFeaturePasses(rowCount, suite)) {
      const cells = table.get(name) ?? Array(3 * ROW_COUNTS.length).fill("–");
      for (const [index, runPass] of passes.entries()) {
        if (!runPass) continue;
        const { seconds } = await findFastestPass(runPass, { minPasses: 1, budgetMs: 150 });
        cells[index * ROW_COUNTS.length + sizeIndex] = Math.ceil(1000 * seconds).toLocaleString(
          "en",
        );
      }
      table.set(name, cells);
    }
  }
  const header = ["Command", "Page's worker", "JavaScript"].flatMap((name) => [
    `${name}, 10,000`,
    "1,000,000",
  ]);
  printTable(
    "Milliseconds",
    ["Feature", ...header],
    [...table].map(([name, cells]) => [name, ...cells]),
  );
}

/** Prints how time and memory grow with the row count. */
export async function benchmarkScaling({ browser, tempDirectory }) {
  const { learners } = await browser.runInWorker(({ wasm }) => wasm.get_catalog());
  const scalingRows = [];
  for (const { id } of learners) {
    const measureRun = (rowCount) =>
      findFastestPass(
        () => getCliReport("--stream", "rt", "--rows", rowCount, "--learner", id).learners[0],
        {
          budgetMs: 0,
        },
      );
    const [shortRun, longRun] = [await measureRun(300_000), await measureRun(3_000_000)];
    scalingRows.push([
      id,
      (longRun.seconds / shortRun.seconds).toFixed(1),
      ...[shortRun, longRun].map(({ bytes }) => (bytes / MEGABYTE).toFixed(2)),
    ]);
  }
  printTable(
    "From 300,000 rows of `rt` to 3,000,000",
    ["Learner", "Times as long", "MB before", "MB after"],
    scalingRows,
  );

  const memoryRows = [];
  const measureMemory = async (name, path, setup) => {
    const {
      report,
      seconds,
      memory: bytes,
    } = await browser.runInWorker(runSessionJob, path, setup, { restartWorker: true });
    memoryRows.push([
      name,
      report.rows.toLocaleString("en"),
      seconds.toFixed(0),
      (bytes / MEGABYTE).toFixed(1),
    ]);
  };
  for (const rowCount of [1_600_000, 16_000_000]) {
    const path = writeLines(
      join(tempDirectory, "large.csv"),
      "a,b,c,d,e,kind,place,note,label",
      rowCount,
      (randomInt, row) => {
        const numbers = [0, 1, 2, 3, 4].map(() => randomInt(1e9) / 1e6);
        const note =
          row < 500_000
            ? `the usual note of kind ${randomInt(5)}, as for many rows`
            : `a note that only row ${row} has, number ${randomInt(1e9)}`;
        return [
          ...numbers,
          `kind ${randomInt(8)}`,
          `place ${randomInt(200)}`,
          `"${note}"`,
          numbers[0] > 600 !== (randomInt(10) === 0),
        ];
      },
    );
    await measureMemory(
      `A ${Math.round(statSync(path).size / 1e6)} MB file with a column that turns to unique text`,
      path,
      { file: { order: "time" } },
    );
  }
  for (const rowCount of [10_000_000, 100_000_000]) {
    await measureMemory("The generator `subscribers`", undefined, {
      stream: { generator: { id: "subscribers" }, rows: rowCount },
    });
  }
  printTable(
    "The module's memory in Chromium, with the default learners",
    ["Input", "Rows", "Seconds", "MB"],
    memoryRows,
  );
}
