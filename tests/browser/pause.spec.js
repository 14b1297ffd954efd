// Paused and cancelled runs on a user's file.

import {
  createCustomersCsv,
  downloadReport,
  downloadText,
  expect,
  getButton,
  getRuleRows,
  getStatus,
  openFile,
  test,
} from "./helpers.js";

const getProgressText = (page) => page.locator(".run-progress p").first();

test("a paused table has one model in its rules, report and export", async ({ page }) => {
  await openFile(page, createCustomersCsv(9000));
  await getButton(page, "Step").click({ clickCount: 3 });
  await expect(getProgressText(page)).toHaveText("Paused · 3,000 rows");
  await expect(page.locator(".headline")).toContainText("on 3,000 rows");

  const { rules } = (await downloadReport(page)).learners[0].final_rules;
  await expect(getRuleRows(page)).toHaveCount(rules.length);
  const exportedText = await downloadText(page, "Save export");
  for (const [index, { conditions }] of rules.entries()) {
    for (const { words } of conditions) {
      expect(exportedText).toContain(words);
      await expect(getRuleRows(page).nth(index)).toContainText(words);
    }
  }
});

test("asks before a paused run discards its edits", async ({ page }) => {
  await openFile(page, createCustomersCsv(9000));
  await getButton(page, "Step").click();
  await page.getByLabel("Use rule 1").uncheck();
  await expect(getButton(page, "Undo all edits")).toBeVisible();

  const questions = [];
  page.on("dialog", (dialog) =>
    questions.push(dialog.message()) < 3 ? dialog.dismiss() : dialog.accept(),
  );
  await getButton(page, "Run").click();
  await getButton(page, "Step").click();
  await expect(getProgressText(page)).toHaveText("Paused · 1,000 rows");
  await expect(page.getByLabel("Use rule 1")).not.toBeChecked();
  await getButton(page, "Step").click();
  await getButton(page, "Step").click();
  await expect(getProgressText(page)).toHaveText("Paused · 3,000 rows");
  await expect(page.getByLabel("Use rule 1")).toBeChecked();
  expect(questions).toEqual(Array(3).fill(expect.stringContaining("edits will be lost")));
});

test("a shuffled table that is cancelled while it is read has final rules", async ({ page }) => {
  await openFile(page, createCustomersCsv(9000));
  await page.getByLabel("Are the rows in time order?").selectOption("none");
  await getButton(page, "Step").click();
  await expect(getProgressText(page)).toHaveText("Paused · 1,000 rows");
  await expect(getButton(page, "Save export")).toBeVisible();
  await getButton(page, "Cancel").click();
  await expect(getStatus(page)).toHaveText("Cancelled");
  await expect(page.getByLabel("Use rule 1")).toBeEnabled();
  expect((await downloadReport(page)).stopped).toBe("Cancelled after row 1000.");
});
