import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import {
  createCustomersCsv,
  downloadBytes,
  downloadReport,
  downloadText,
  expect,
  expectAccessible,
  getButton,
  getCliReport,
  getPanel,
  getRuleRows,
  openFile,
  resumeWithFile,
  runCli,
  runFile,
  test,
  waitUntilFinished,
  writeTestFile,
} from "./helpers.js";

const getExportPreview = (page) => page.locator(".export-preview pre");

async function saveCheckpoint(page, name = "page.checkpoint") {
  return writeTestFile(name, await downloadBytes(page, getButton(page, "Save private checkpoint")));
}

test("exports match the CLI and reflect edits", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  await expect(getExportPreview(page)).toContainText("calls > 6");
  await page.getByLabel("Use rule 1").uncheck();
  await expect(getExportPreview(page)).toContainText("were edited");
  await expect(getExportPreview(page)).not.toContainText("1. ");

  const checkpointPath = await saveCheckpoint(page);
  for (const format of ["Text", "CSV", "JSON", "SQL"]) {
    await page.getByRole("radio", { name: format }).check({ force: true });
    const text = (await downloadText(page, "Save export")).replace("\ufeff", "");
    expect(text).toBe(runCli("export", checkpointPath, "--format", format.toLowerCase()));
    expect(text).not.toContain("C-1");
  }
  await page.getByLabel("SQL dialect").selectOption("Spark");
  expect(await downloadText(page, "Save export")).toBe(
    runCli("export", checkpointPath, "--format=sql", "--dialect=spark"),
  );
  await expectAccessible(page);
});

test("HTML report is self-contained, omits rows and escapes markup", async ({ page, context }) => {
  await runFile(
    page,
    createCustomersCsv(3000, { monthlyPlan: "<img src=x>", positiveClass: "<b>leaves" }),
  );
  const html = await downloadText(page, "Save as HTML");
  expect(html).not.toMatch(/C-\d/);

  const reportPage = await context.newPage();
  const requests = [];
  reportPage.on("request", (request) => requests.push(request.url()));
  await reportPage.goto(pathToFileURL(writeTestFile("report.html", html)).href);
  await expect(reportPage.getByRole("heading", { level: 1 })).toHaveText("Rules for “outcome”");
  await expect(reportPage.locator("main")).toContainText("<b>leaves");
  await expect(reportPage.locator("figure svg").first()).toBeVisible();
  await expect(reportPage.locator("img, b")).toHaveCount(0);
  expect(requests).toHaveLength(1);
});

test("scored file matches CLI predict", async ({ page }) => {
  const rulesPath = "tests/samples/rules-v1.json";
  await page.getByLabel("Open saved rules").setInputFiles(rulesPath);
  const fileInput = getPanel(page, "Saved rules").getByLabel("Choose a file to score");
  await fileInput.setInputFiles(
    writeTestFile("missing-column.csv", "age,plan,joined\n20,trial,2024-01-01\n"),
  );
  await expect(page.getByRole("alert")).toContainText(
    'missing-column.csv: The file has no column "calls"',
  );

  // Large enough to produce several output chunks.
  const lines = Array.from(
    { length: 250_000 },
    (_, index) => `0${1 + (index % 7)}/01/2024,=x,${index % 9},${index % 50}\n`,
  );
  const csvPath = writeTestFile("new.csv", `joined,plan,calls,age\n${lines.join("")}`);
  await fileInput.setInputFiles(csvPath);
  await expect(page.getByRole("alert")).toContainText('"joined"');
  await page.getByLabel("01/02/2024 is").selectOption("1 February");

  const abstainedPath = writeTestFile("abstained.csv", "");
  const expected = runCli(
    "predict",
    rulesPath,
    csvPath,
    "--day-first",
    "--abstained",
    abstainedPath,
  );
  expect((await downloadText(page, "Save scored rows")) === expected).toBe(true);
  expect(
    (await downloadText(page, "unanswered rows")) === readFileSync(abstainedPath, "utf8"),
  ).toBe(true);
  await expectAccessible(page);
});

test("scored rows reflect a threshold edit that the save click commits", async ({ page }) => {
  await openFile(page, createCustomersCsv(3000));
  await getButton(page, "Explain “leaves”").click();
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  await page
    .getByLabel("Choose a file to score")
    .setInputFiles(writeTestFile("new.csv", "plan,calls,age\nmonthly,5,30\n"));
  expect(await downloadText(page, "Save scored rows")).toContain("monthly,5,30,stays");

  await getRuleRows(page).first().getByRole("button").click();
  await page.getByLabel("Above").fill("4");
  expect(await downloadText(page, "Save scored rows")).toContain("monthly,5,30,leaves");
});

test("cancels scoring", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  const csvPath = writeTestFile("long.csv", `plan,calls,age\n${"yearly,1,30\n".repeat(8_000_000)}`);
  await page.getByLabel("Choose a file to score").setInputFiles(csvPath);
  await getButton(page, "Stop scoring").click();
  await expect(getButton(page, "Stop scoring")).toBeHidden();
  await expect(getButton(page, "Save scored rows")).toBeHidden();
  await waitUntilFinished(page);
});

test("predicts and explains an entered row", async ({ page }) => {
  await page
    .getByLabel("Open a data file")
    .setInputFiles(writeTestFile("my-rules.json", readFileSync("tests/samples/rules-v1.json")));
  const rulesPanel = getPanel(page, "Saved rules");
  await rulesPanel.getByRole("button", { name: "Type in a row" }).click();
  await rulesPanel.getByLabel("age", { exact: true }).fill("25");
  await expect(rulesPanel.getByRole("status")).toHaveText(
    "leaves, with a confidence of 90.0%, by rule 1.",
  );
  await rulesPanel.getByLabel("plan", { exact: true }).fill("yearly");
  await rulesPanel.getByLabel("calls", { exact: true }).fill("9");
  await expect(rulesPanel.getByRole("status")).toContainText("No answer: rule 2 fits");
  await expect(rulesPanel.locator(".condition-result.failed")).toHaveText([
    "✗ plan is Trial or missing",
  ]);
  await expectAccessible(page);
  await rulesPanel.getByLabel("calls", { exact: true }).fill("many");
  await expect(rulesPanel).toContainText('"calls" must be a number, not "many".');
});

test("resuming across the page and the CLI matches an uninterrupted run", async ({ page }) => {
  const [header, ...lines] = createCustomersCsv(6000).trim().split("\n");
  const sliceCsv = (start, end) => `${[header, ...lines.slice(start, end)].join("\n")}\n`;
  const reverseColumns = (csv) => csv.replace(/.+/g, (line) => line.split(",").reverse().join(","));

  await page
    .getByLabel("Open a data file")
    .setInputFiles(writeTestFile("first.csv", sliceCsv(0, 2100)));
  await page.getByLabel("Are the rows in time order?").selectOption("time");
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  const checkpointPath = await saveCheckpoint(page);
  runCli(
    "run",
    writeTestFile("second.csv", sliceCsv(2100, 3900)),
    "--resume",
    checkpointPath,
    "--save",
    checkpointPath,
  );

  await page.getByLabel("Open saved rules").setInputFiles(checkpointPath);
  const thirdPath = writeTestFile("third.csv", reverseColumns(sliceCsv(3900, 5000)));
  await resumeWithFile(page, thirdPath, getPanel(page, "Private checkpoint"));
  await resumeWithFile(page, writeTestFile("fourth.csv", sliceCsv(5000)));

  const [resumed, uninterrupted] = [
    await downloadReport(page),
    getCliReport(writeTestFile("full.csv", sliceCsv(0)), "--order=time"),
  ];
  expect(resumed.rows).toBe(6000);
  expect(resumed.learners).toEqual(uninterrupted.learners);
});

test("rejects an invalid file by name and keeps the active run", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  const [initialReport, checkpointBytes] = [
    await downloadReport(page),
    readFileSync(await saveCheckpoint(page)),
  ];
  const json = readFileSync("tests/samples/rules-v1.json", "utf8");
  for (const [name, content, expectedMessage] of [
    ["truncated.checkpoint", checkpointBytes.subarray(0, -20), "truncated or corrupt"],
    ["newer.checkpoint", "hoeffding-rules private checkpoint, version 99\n", "newer"],
    ["newer.json", json.replace('"version": 1', '"version": 2'), "newer"],
    ["data.csv", createCustomersCsv(10), "not a JSON export"],
  ]) {
    await page.getByLabel("Open saved rules").setInputFiles(writeTestFile(name, content));
    await expect(page.getByRole("alert")).toContainText(
      new RegExp(`^${name}: .*${expectedMessage}`),
    );
  }
  await page
    .getByLabel("Continue with a file")
    .setInputFiles(writeTestFile("other.csv", "x,outcome\n1,stays\n"));
  await expect(getPanel(page, "Use the rules").getByRole("alert")).toContainText(
    "other.csv: The file has no column",
  );
  expect(await downloadReport(page)).toEqual(initialReport);
});
