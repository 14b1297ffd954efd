import assert from "node:assert/strict";
import { DatabaseSync } from "node:sqlite";
import test from "node:test";
import { parse } from "csv-parse/sync";
import { runCli } from "./run-cli.js";
import { columns, csv, rows, testCases } from "./sql-cases.js";
import { writeTempFile } from "./write-temp-file.js";

/** Returns an in-memory database with one table, `t`. `schema` holds [name, SQL type] pairs. */
function createDatabase(schema, tableRows) {
  const database = new DatabaseSync(":memory:");
  const formatColumn = ([name, type]) => `"${name.replaceAll('"', '""')}" ${type}`;
  database.exec(`CREATE TABLE t (${schema.map(formatColumn)})`);
  const insert = database.prepare(`INSERT INTO t VALUES (${schema.map(() => "?")})`);
  // SQLite stores booleans as the integers 0 and 1.
  const toSqlValue = (cell) => (typeof cell === "boolean" ? BigInt(cell) : cell);
  for (const row of tableRows) insert.run(...row.map(toSqlValue));
  return database;
}

const writeModel = (model) => writeTempFile("rules.json", JSON.stringify(model));

/** Asserts that the SQL export and `predict` agree, and returns the distinct prediction count. */
function assertSqlMatchesPredict(database, modelPath, csvPath) {
  const sql = runCli("export", modelPath, "--format", "sql");
  const query = database.prepare(`SELECT ${sql} FROM t ORDER BY rowid`, { returnArrays: true });
  const actual = query.all().flat();
  const scoredRows = parse(runCli("predict", modelPath, csvPath), { columns: true });
  const expected = scoredRows.map((row) => row.prediction || null);
  assert.deepEqual(actual, expected);
  return new Set(actual).size;
}

const edgeCaseSchema = Object.entries(columns).map(([name, [type]]) => [name, type]);
const edgeCaseDatabase = createDatabase(edgeCaseSchema, rows);
const edgeCasePath = writeTempFile("edge-cases.csv", csv);

for (const { name, model, splitsRows } of testCases) {
  test(`SQL export matches predict: ${name}`, () => {
    const distinctCount = assertSqlMatchesPredict(
      edgeCaseDatabase,
      writeModel(model),
      edgeCasePath,
    );
    assert.equal(distinctCount > 1, Boolean(splitsRows));
  });
}

test("SQL export treats an empty string in a numeric column as missing", () => {
  const database = createDatabase(
    edgeCaseSchema,
    rows.map((row) => row.map((cell) => cell ?? "")),
  );
  assertSqlMatchesPredict(database, writeModel(testCases.at(-3).model), edgeCasePath);
});

test("SQL export fails on a table without a required column", () => {
  const sql = runCli("export", writeModel(testCases[0].model), "--format=sql");
  assert.throws(
    () => createDatabase([["y", "REAL"]], [[1]]).exec(`SELECT ${sql} FROM t`),
    /no such column: x/,
  );
});

for (const learner of ["rule-list", "hoeffding-rules", "hoeffding-tree"]) {
  test(`SQL export matches predict for rules learned by ${learner}`, () => {
    const generatedCsv = runCli("generate", "agrawal", "--rows", "4000", "--seed", "3");
    const [header, ...records] = parse(generatedCsv);
    const csvPath = writeTempFile("rows.csv", generatedCsv);
    const modelPath = writeTempFile("saved.checkpoint", "");
    runCli("run", csvPath, "--learner", learner, "--save", modelPath);
    const schema = header.map((name, index) => [
      name,
      Number.isNaN(Number(records[0][index])) ? "TEXT" : "REAL",
    ]);
    assert.ok(assertSqlMatchesPredict(createDatabase(schema, records), modelPath, csvPath) > 1);
  });
}
