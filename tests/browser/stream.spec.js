// Runs on a generated stream.

import {
  downloadBytes,
  downloadReport,
  expect,
  finishSample,
  getButton,
  getCliReport,
  getRuleRows,
  getStatus,
  test,
  waitUntilFinished,
} from "./helpers.js";

const getProgressText = (page) => page.locator(".run-progress p").first();

test("starts a sample on load, then pauses, resets, steps and cancels it", async ({ page }) => {
  await expect(getStatus(page)).toHaveText("Learning");
  await expect(page.getByText("Open a data file")).toBeInViewport();
  await getButton(page, "Pause").click();
  await expect(getStatus(page)).toHaveText("Paused");
  await getButton(page, "Reset").click();
  await expect(getProgressText(page)).toHaveText("Paused · 0 rows");
  await getButton(page, "Step").click();
  await getButton(page, "Step").click();
  await expect(getProgressText(page)).toHaveText("Paused · 2,000 rows");
  await getButton(page, "Cancel").click();
  await expect(getStatus(page)).toHaveText("Cancelled");
  expect((await downloadReport(page)).rows).toBe(2000);
});

test("playback speed does not affect the report", async ({ page }) => {
  await getButton(page, "Step").click();
  await getButton(page, "Run").click();
  await finishSample(page);
  expect(await downloadReport(page)).toEqual(getCliReport("--stream", "subscribers"));
});

test("chart marks the drift, selects a row and downloads as SVG, PNG and CSV", async ({ page }) => {
  await finishSample(page);
  const chart = page.getByRole("figure", { name: "Right when it answers" });
  await expect(chart.getByRole("img").first()).toHaveAccessibleName(
    /Rule list: lowest .* True drift at 30,000/,
  );

  await chart.locator(".row-cursor").click({ position: { x: 120, y: 40 } });
  await expect(page.locator(".hover-line")).toHaveCount(3);
  await expect(page.getByText(/As they stood at row [12]\d,\d{3}/)).toBeVisible();
  await expect(page.getByRole("heading", { name: /Retired: [1-9]/ })).toBeVisible();

  const downloadChart = (format) =>
    downloadBytes(page, chart.getByRole("button", { name: format }));
  expect(String(await downloadChart("SVG"))).toMatch(/^<svg.*Right when it answers/s);
  expect(String((await downloadChart("PNG")).subarray(1, 4))).toBe("PNG");
  expect(String(await downloadChart("CSV"))).toContain("Rule list,60000,0.");
});

test("an edited rule has no history chart", async ({ page }) => {
  await finishSample(page);
  await getRuleRows(page).filter({ hasText: /[>≤]/ }).first().getByRole("button").click();
  const chart = page.getByRole("figure", { name: "This rule over time" });
  await expect(chart).toBeVisible();
  await page
    .getByLabel(/^(Above|At most)$/)
    .first()
    .fill("1.5");
  await page.keyboard.press("Enter");
  await expect(page.getByText("(edited)")).toBeVisible();
  await expect(chart).toBeHidden();
});

test("sorts, searches and copies rules", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await finishSample(page);
  await expect(page.getByLabel("Use rule 1", { exact: true })).toBeVisible();
  await getButton(page, "Sort by Precision").click();
  const cells = await getRuleRows(page).locator("td:nth-child(4) .percent-bar").allTextContents();
  const precisions = cells.map(Number.parseFloat);
  expect(precisions.length).toBeGreaterThan(2);
  expect(precisions).toEqual(precisions.toSorted((a, b) => b - a));

  await page.getByLabel("Search the rules").fill("otherwise");
  await expect(getRuleRows(page)).toHaveCount(1);
  await getButton(page, "Copy rules").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^OTHERWISE [^\n]+$/);
});

test("setup link reproduces a run, and a truncated link shows an error", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await getButton(page, "Draw new rows").click();
  await page.getByLabel("Most rules").fill("2");
  await finishSample(page);
  const report = await downloadReport(page);
  await getButton(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await page.goto("about:blank");
  await page.goto(link);
  await page.getByLabel("Speed").selectOption("Full speed");
  await waitUntilFinished(page);
  expect(await downloadReport(page)).toEqual(report);

  await getButton(page, "Machine failures").click();
  await expect(page.getByLabel("Most rules")).toHaveAttribute("aria-valuetext", "64 rules");

  await page.goto(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("damaged");
});
