import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { parse } from "csv-parse/sync";
import { HoeffdingRulesError, Learner, Model } from "hoeffding-rules";
import { runCli } from "./run-cli.js";
import { writeTempFile } from "./write-temp-file.js";

const csv = runCli("generate", "agrawal", "--rows", "3000", "--seed", "5");
const rows = parse(csv, { columns: true, cast: true });
const columnNames = Object.keys(rows[0]);
const target = columnNames.pop();
const inferColumnType = (name) => (typeof rows[0][name] === "number" ? "numeric" : "nominal");
const columns = Object.fromEntries(columnNames.map((name) => [name, inferColumnType(name)]));
const createSmallLearner = () =>
  new Learner({ columns: { age: "numeric", plan: "nominal", at: "date" }, target: "label" });
const validRow = { age: 30, plan: "basic", at: new Date(0), label: "stays" };

for (const learner of ["rule-list", "hoeffding-rules", "hoeffding-tree", "naive-bayes"]) {
  test(`${learner}: single rows, batches, a restored learner and the CLI agree`, () => {
    const [rowLearner, partialLearner] = [0, 1].map(
      () => new Learner({ columns, target, learner }),
    );
    for (const row of rows) {
      rowLearner.predict(row);
      rowLearner.learn(row);
    }
    partialLearner.learn(rows.slice(0, 1234));
    const batchLearner = Learner.restore(partialLearner.save());
    batchLearner.learn(rows.slice(1234));
    assert.deepEqual(
      batchLearner.predict(rows),
      rows.map((row) => rowLearner.predict(row)),
    );

    const [csvPath, checkpointPath] = [
      writeTempFile("rows.csv", csv),
      writeTempFile("saved.checkpoint", ""),
    ];
    const report = JSON.parse(
      runCli(
        "run",
        csvPath,
        "--order=time",
        "--learner",
        learner,
        "--save",
        checkpointPath,
        "--json",
      ),
    );
    assert.equal(rowLearner.report().learners[0].accuracy, report.learners[0].accuracy);

    const scoredRows = parse(
      runCli("predict", writeTempFile("api.checkpoint", rowLearner.save()), csvPath),
      {
        columns: true,
      },
    );
    assert.deepEqual(
      Model.load(readFileSync(checkpointPath))
        .predict(rows)
        .map(({ prediction }) => prediction ?? ""),
      scoredRows.map(({ prediction }) => prediction),
    );
  });
}

test("explains a row with the version 1 JSON fixture", () => {
  const model = Model.load(readFileSync(new URL("../samples/rules-v1.json", import.meta.url)));
  const row = { age: null, calls: 9n, plan: "trial", joined: new Date("2024-01-07T23:59:00Z") };
  const { prediction, tried } = model.explain(row);
  assert.equal(prediction, "stays");
  assert.deepEqual(
    tried.map(({ conditions }) => conditions.map(({ holds }) => holds)),
    [[false, true], [false, false], []],
  );
  assert.deepEqual(model.predict(row), { prediction: "stays", confidence: 0.91, rule: 0 });
  assert.deepEqual(model.predict({ ...row, age: 40, joined: "2024-01-08" }), {
    prediction: null,
    confidence: null,
    rule: 12,
  });
});

test("abstains before the first label", () => {
  const learner = createSmallLearner();
  learner.learn({ ...validRow, label: null });
  assert.equal(learner.predict(validRow).prediction, null);
  assert.deepEqual(learner.predict([]), []);
});

test("rejects an invalid batch atomically and remains usable", () => {
  const learner = createSmallLearner();
  for (const [invalidRow, expectedMessage] of [
    [{ ...validRow, age: Number.POSITIVE_INFINITY }, /index 1: "age" is infinite/],
    [{ ...validRow, age: {} }, /"age" must be a number, a string/],
    [{ ...validRow, at: new Date(Number.NaN) }, /"at" must be .* a valid Date/],
    [{ ...validRow, at: "soon" }, /"at" must be a date/],
    [{ age: 1, plan: "x", at: null }, /no "label"/],
    [null, /must be an object/],
  ]) {
    assert.throws(
      () => learner.learn([{ ...validRow, label: "discarded" }, invalidRow]),
      expectedMessage,
    );
  }
  const distinctLabelRows = Array.from({ length: 257 }, (_, label) => ({ ...validRow, label }));
  assert.throws(() => learner.learn(distinctLabelRows), /more than 256 classes/);
  learner.learn(validRow);
  const { rows, classes } = learner.report();
  assert.deepEqual({ rows, classes }, { rows: 1, classes: ["stays"] });
});

test("rejects invalid options and files with a specific message", () => {
  const options = { columns, target };
  const freedLearner = createSmallLearner();
  freedLearner.free();
  for (const [action, expectedMessage] of [
    [() => new Learner(), /needs options/],
    [() => new Learner({ columns }), /target/],
    [() => new Learner({ columns: { age: "number" }, target }), /`numeric`, `nominal`, `date`/],
    [() => new Learner({ ...options, target: columnNames[0] }), /is the label/],
    [() => new Learner({ ...options, learner: "forest" }), /no learner called "forest"/],
    [() => new Learner({ ...options, settings: { depth: 3 } }), /no setting "depth"/],
    [() => new Learner({ ...options, learner: "naive-bayes" }).export(), /no rules/],
    [() => createSmallLearner().export("xml"), /`text`, `csv`, `json`, `sql`/],
    [() => Learner.restore(createSmallLearner().save().slice(0, -9)), /truncated or corrupt/],
    [() => Learner.restore(createSmallLearner().export("json")), /not a checkpoint/],
    [() => Model.load({}), /contents/],
    [() => freedLearner.predict(validRow), /freed/],
  ]) {
    assert.throws(action, expectedMessage);
  }
});

test("throws HoeffdingRulesError with a kind and a position", () => {
  const noPosition = { file: null, line: null, row_index: null, column: null };
  const freedLearner = createSmallLearner();
  freedLearner.free();
  for (const [action, kind, position = noPosition] of [
    [
      () => createSmallLearner().learn([validRow, { ...validRow, age: "old" }]),
      "malformed_input",
      { ...noPosition, row_index: 1, column: "age" },
    ],
    [() => new Learner(), "invalid_argument"],
    [() => new Learner({ columns, target, learner: "forest" }), "invalid_argument"],
    [() => Learner.restore(createSmallLearner().save().slice(0, -9)), "corrupt_model"],
    [() => Model.load({}), "invalid_argument"],
    [() => freedLearner.rules(), "invalid_operation"],
  ]) {
    assert.throws(action, HoeffdingRulesError);
    assert.throws(action, { name: "HoeffdingRulesError", kind, position });
  }
});
