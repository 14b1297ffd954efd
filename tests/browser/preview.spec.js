// What the page asks about a file: its row order, and suspected leaks.

import {
  createCustomersCsv,
  createRandom,
  downloadReport,
  expect,
  expectAccessible,
  getButton,
  getCliReport,
  getPanel,
  openFile,
  runFile,
  test,
  waitUntilFinished,
} from "./helpers.js";

const DAY_MS = 86_400_000;

/** Returns a CSV with `header`, and the cells of `createRow(index, random)` in each row. */
function createCsv(header, rowCount, createRow) {
  const random = createRandom(rowCount);
  const lines = Array.from({ length: rowCount }, (_, index) => createRow(index, random).join(","));
  return [header, ...lines, ""].join("\n");
}

test("explains an inferred time order, and matches the CLI report", async ({ page }) => {
  const csv = createCsv("day,load,outcome", 900, (index, random) => {
    const load = random();
    return [
      new Date(index * DAY_MS).toISOString().slice(0, 10),
      load,
      load > 0.5 !== random() < 0.2,
    ];
  });
  const path = await openFile(page, csv);
  const orderSelect = page.getByLabel("Are the rows in time order?");
  await expect(page.getByText('The dates in "day" rise through the file')).toBeVisible();
  await expect(page.getByLabel("Time column")).toContainText("Automatic: day");
  await getButton(page, "Shuffle the rows").click();
  await expect(orderSelect).toHaveValue("none");
  await orderSelect.selectOption("Decide from the file");
  await expect(orderSelect).toHaveValue("time");
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  expect(await downloadReport(page)).toEqual(getCliReport(path));
});

test("time and entity columns match the CLI flags", async ({ page }) => {
  const path = await openFile(page, createCustomersCsv(900));
  await page.getByLabel("Time column").selectOption("age");
  await page.getByLabel("Entity column").selectOption("customer");
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  expect(await downloadReport(page)).toEqual(getCliReport(path, "--time=age", "--group=customer"));
});

test("asks about time order after a run whose concept drifts", async ({ page }) => {
  const csv = createCsv("load,outcome", 8000, (index, random) => {
    const load = random();
    return [load, load > 0.5 === index < 4000];
  });
  await runFile(page, csv);
  await expect(page.getByText("Are its rows in time order?")).toBeVisible();
  await getButton(page, "Learn in time order").click();
  await expect(getButton(page, "backtest")).toBeVisible();
});

test("marks class fractions as estimates if the preview has not read every row", async ({
  page,
}) => {
  // 8.8 million cells, of which the preview counts 8 million.
  await openFile(page, `a,b,c,outcome\n${"1,2,3,x\n1,2,3,y\n".repeat(1_100_000)}`);
  await expect(page.getByText("x: about 50.0% · y: about 50.0%")).toBeVisible();
});

test("asks about a leak beside the Run button, which stays enabled", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const csv = createCsv("ordered,delivered,weight,outcome", 2000, (_, random) => {
    const [ordered, delivered, weight] = [0, 1, 2].map(() => Math.floor(random() * 100));
    return [ordered, delivered, weight, delivered < ordered ? "short" : "complete"];
  });
  await openFile(page, csv);
  const question = getPanel(page, "Controls").getByRole("group", { name: "Before you run" });
  await expect(question.getByRole("button")).toHaveText([
    /Leave out/,
    /Leave out/,
    "Use them anyway",
  ]);
  await expect(getButton(page, "Run")).toBeEnabled();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
  await getButton(page, "Use them anyway").click();
  await expect(question).toBeHidden();
});
