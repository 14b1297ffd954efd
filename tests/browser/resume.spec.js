// Continuing a run with another file.

import {
  createCustomersCsv,
  downloadReport,
  expect,
  getButton,
  getPanel,
  getStatValue,
  runFile,
  test,
  waitUntilFinished,
  writeTestFile,
} from "./helpers.js";

const selectNextFile = (page, csv) =>
  page.getByLabel("Continue with a file").setInputFiles(writeTestFile("next.csv", csv));

test("shows a file's warnings before resuming, and undoes the resume", async ({ page }) => {
  await runFile(page, createCustomersCsv(2000));
  await page.getByLabel("Use rule 1").uncheck();
  await expect(getButton(page, "Undo all edits")).toBeVisible();
  const editedReport = await downloadReport(page);
  const editedAccuracy = await getStatValue(page, "Right when it answers").textContent();

  const extraLines = "too,few\nC-a,yearly,1,30,\nC-b,yearly,1,30,upgrades\n";
  await selectNextFile(page, createCustomersCsv(500) + extraLines);
  const notices = getPanel(page, "Use the rules").locator(".notice");
  for (const text of ["left out", "blank", "upgrades", "edits to the rules will be lost"]) {
    await expect(notices.filter({ hasText: text }).first()).toBeVisible();
  }
  expect(await downloadReport(page)).toEqual(editedReport);

  await getButton(page, "Learn from this file").click();
  await expect(page.getByRole("heading", { name: "next.csv" })).toBeVisible();
  await waitUntilFinished(page);
  await expect(page.getByRole("group", { name: "Warnings" })).toContainText("upgrades");
  expect((await downloadReport(page)).rows).toBe(2501);

  await expect(getButton(page, "Undo")).toBeInViewport();
  await getButton(page, "Undo").click();
  await expect(page.getByRole("heading", { name: "customers.csv" })).toBeVisible();
  await expect(page.getByLabel("Use rule 1")).not.toBeChecked();
  await expect(getStatValue(page, "Right when it answers")).toHaveText(editedAccuracy);
  expect(await downloadReport(page)).toEqual(editedReport);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("refuses a file with renamed classes", async ({ page }) => {
  await runFile(page, createCustomersCsv(500));
  await selectNextFile(
    page,
    createCustomersCsv(400, { positiveClass: "1" }).replaceAll("stays", "0"),
  );
  await expect(page.getByRole("alert")).toContainText("stays");
  await expect(getButton(page, "Learn from this file")).toBeHidden();
  await getButton(page, "Keep the current rules").click();
  await expect(page.getByRole("alert")).toBeHidden();
});
