// Learning rules from a user's file.

import {
  createCustomersCsv,
  createRandom,
  downloadBytes,
  downloadReport,
  expect,
  getButton,
  getCliReport,
  getPanel,
  getRuleRows,
  getStatus,
  getStatValue,
  openFile,
  runFile,
  test,
  waitUntilFinished,
} from "./helpers.js";

const TRUE_RULE = /plan is (monthly|not yearly).*leaves/;

test("learns the true rule, draws charts and matches the CLI report", async ({ page }) => {
  await expect(page.getByRole("button", { name: "Run" })).toHaveCount(1);
  await expect(page.getByRole("button", { name: "Download report" })).toBeDisabled();
  const path = await runFile(page, createCustomersCsv(3000));

  await expect(getStatValue(page, "Right when it answers")).toHaveText("100%");
  await expect(page.getByText("Learned from all 3,000 rows")).toBeVisible();
  await expect(getRuleRows(page).first()).toContainText(/calls|plan/);
  await expect(page.locator("figure svg").first()).toContainText("Rule list");
  await page.getByRole("radio", { name: "Chart" }).check();
  await expect(page.getByRole("figure", { name: "The rules" }).locator("svg")).toContainText(
    "OTHERWISE",
  );

  expect(await downloadReport(page)).toEqual(getCliReport(path));
});

test("preview and tuning controls match the CLI flags", async ({ page }) => {
  const path = await openFile(page, createCustomersCsv(3000));
  await page.getByLabel("Use age").uncheck();
  await page.getByLabel("Read calls as").selectOption("Categories");
  await page.getByLabel("Are the rows in time order?").selectOption("time");
  await getButton(page, "Run").click();
  await page.getByLabel("Most rules").fill("2");
  await page.getByLabel("Weigh all classes equally").check();
  await waitUntilFinished(page);

  const flags = "--ignore age --nominal calls --order time --max-rules 4 --balance".split(" ");
  expect(await downloadReport(page)).toEqual(getCliReport(path, ...flags));
});

test("learns rules for a positive class, then edits and restores them", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  await getButton(page, "Explain “leaves”").click();
  await waitUntilFinished(page);
  await expect(getRuleRows(page)).toHaveCount(2);
  await expect(getRuleRows(page).first()).toContainText(TRUE_RULE);
  await expect(getRuleRows(page).first()).toContainText(/(\d+) of \1 folds/);
  await expect(getStatValue(page, "Catches")).toHaveText(/^(\d+) of \1$/);
  await expect(page.getByText("Cases of “leaves”, with 0 false alarms")).toBeVisible();

  await getRuleRows(page).first().getByRole("button").click();
  await expect(page.getByText("Rows that it gets wrong: none.")).toBeVisible();
  await page.getByLabel("Above").fill("4");
  await page.keyboard.press("Enter");
  await expect(getRuleRows(page).first()).toContainText("calls > 4");
  await expect(page.getByRole("heading", { name: "Rows that it gets wrong" })).toBeVisible();

  await page.getByLabel("Use rule 1").uncheck();
  await expect(getStatValue(page, "Catches")).toHaveText(/^0 of/);
  await getButton(page, "Undo all edits").click();
  await expect(getStatValue(page, "Right when it answers")).toHaveText("100%");
});

test("headline links its labels and phrases to the glossary", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  for (const [phrase, definition] of [
    ["Likely", "Wilson interval"],
    ["Estimated", "on new rows"],
    ["cross-validation", "called folds"],
    ["Always guessing", "commonest class"],
    ["Abstains", "gives no answer"],
  ]) {
    await getButton(page.locator(".headline"), phrase).click();
    await expect(page.locator(":popover-open")).toContainText(definition);
    await page.keyboard.press("Escape");
  }
  await page.getByText("Label and columns.").click();
  await page.getByLabel("Are the rows in time order?").selectOption("time");
  await getButton(page, "backtest").click();
  await expect(page.locator(":popover-open")).toContainText("earlier points");
  await page.keyboard.press("Escape");
  await getButton(page, "If it keeps learning").click();
  await expect(page.locator(":popover-open")).toContainText("running learner");
});

test("headline warns when the rules do not beat the majority class", async ({ page }) => {
  const random = createRandom(1);
  const lines = Array.from({ length: 600 }, () => `${random()},${random() < 0.3 ? "yes" : "no"}`);
  await runFile(page, `noise,outcome\n${lines.join("\n")}\n`);
  await expect(page.locator(".headline .notice.warning")).toContainText("beat always guessing");
  await expect(page.getByText("600 training rows, so they are optimistic")).toBeVisible();
});

test("keeps a missed minimum precision in the viewport after an edit", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 600 });
  await runFile(page, createCustomersCsv(3000));
  await page.getByText("Shape the rules").click();
  await page.getByLabel("Minimum precision").fill("11");
  await waitUntilFinished(page);
  await page.getByLabel("Use rule 1").uncheck();
  const notice = getPanel(page, "Rules for outcome").getByText("below the minimum of 99.0%");
  await expect(notice).toBeInViewport({ ratio: 1 });
});

test("rule chart keeps rule numbers when an earlier rule is disabled", async ({ page }) => {
  await runFile(page, createCustomersCsv(3000));
  await page.getByLabel("Use rule 1").uncheck();
  await page.getByRole("radio", { name: "Chart" }).check();
  const chart = page.getByRole("figure", { name: "The rules, as edited" });
  await expect(chart.locator("text", { hasText: /^\s*\d+\s*$/ }).first()).toHaveText("2");
});

test("opens pasted cells and dropped files", async ({ page }) => {
  await expect(getStatus(page)).toBeVisible();
  await page.evaluate(
    (cells) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", cells);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    createCustomersCsv(200).replaceAll(",", "\t"),
  );
  await expect(page.getByText("200 rows, not in time order")).toBeVisible();

  await page.evaluate((csv) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([csv], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, createCustomersCsv(300));
  await expect(page.getByText("300 rows, not in time order")).toBeVisible();
});

test("reports an unreadable file and remains usable", async ({ page }) => {
  await openFile(page, "", "empty.csv");
  await expect(page.getByRole("alert")).toContainText("empty");
  await expect(getButton(page, "Run")).toBeDisabled();
  await runFile(page, createCustomersCsv(500));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("downloads malformed rows", async ({ page }) => {
  await runFile(page, `${createCustomersCsv(500)}too,few\nC-x,yearly,1,30,stays\n`);
  const rows = await downloadBytes(page, getButton(page, "Download those rows"));
  expect(String(rows)).toContain("502,too,few");
});

test("keeps the rules of a shuffled file after a parse error", async ({ page }) => {
  await openFile(page, `${createCustomersCsv(25_000)}"never closed${"x".repeat(2 << 20)}`);
  await page.getByLabel("Are the rows in time order?").selectOption("none");
  await getButton(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText(/25,?002/);
  await expect(page.getByLabel("Use rule 1", { exact: true })).toBeVisible();
  expect((await downloadReport(page)).rows).toBe(25_000);
});

test("prompts before unload while results are unsaved", async ({ page }) => {
  const promptsBeforeUnload = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await expect(getStatus(page)).toBeVisible();
  expect(await promptsBeforeUnload()).toBe(false);
  await runFile(page, createCustomersCsv(500));
  expect(await promptsBeforeUnload()).toBe(true);
  await downloadReport(page);
  expect(await promptsBeforeUnload()).toBe(false);
});
