import {
  downloadBytes,
  downloadReport,
  expect,
  expectAccessible,
  finishSample,
  getButton,
  getStatus,
  test,
  waitUntilFinished,
} from "./helpers.js";

const getTable = (page, name) => page.getByRole("region", { name, exact: true });

async function fillField(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(String(value));
  await page.keyboard.press("Tab");
}

async function addComponent(page, noun, name) {
  await page.getByLabel(`The ${noun} to add`).selectOption(name);
  await getButton(page, `Add ${noun}`).click();
}

test("configures a comparison and repeats it over several seeds", async ({ page }) => {
  await finishSample(page);
  await page.getByText("Compare learners").click();
  await addComponent(page, "learner", "hoeffding-tree");
  await addComponent(page, "learner", "hoeffding-rules");
  await getButton(page, "Settings: Hoeffding Rules").last().click();
  await fillField(page, "window", 100);
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Detectors" }).check();
  await addComponent(page, "detector", "adwin");
  await page.getByRole("radio", { name: "Protocol" }).check();
  await fillField(page, "delay", 10);
  await page.getByRole("radio", { name: "Stream" }).check();
  await page.getByLabel("Generator", { exact: true }).selectOption("stagger");
  await fillField(page, "Drift 1 at row", 2000);
  await fillField(page, "Drift 1's width", 0);
  await fillField(page, "Rows", 6000);
  await getButton(page, "Add a drift").click();
  await page.getByLabel("Drift 2 leads to").selectOption("These settings");
  await waitUntilFinished(page);

  const report = await downloadReport(page);
  expect(report.drifts).toEqual([2000, 4000].map((row) => ({ row, width: 0 })));
  expect(report.learners.at(-1)).toMatchObject({ settings: { window: 100 }, labels_learned: 5990 });
  expect(report.learners[0].detectors[0]).toMatchObject({ found: 2, missed: 0 });
  await expect(getTable(page, "Scores").getByRole("row")).toHaveCount(7);
  await expect(getTable(page, "Detectors against the true drifts")).toContainText(
    "adwin on Rule list",
  );
  await expect(getTable(page, "Confusion matrix of Rule list")).toContainText("Abstained");

  const metricSelect = page.getByLabel("Measure of chart 1");
  for (const title of await metricSelect.locator("option").allTextContents()) {
    await metricSelect.selectOption(title);
    await expect(page.locator(".comparison-panel figure").first().getByRole("heading")).toHaveText(
      title,
    );
  }

  const arff = String(await downloadBytes(page, getButton(page, "Save the stream as ARFF")));
  expect(arff.split("@data")[1].trim().split("\n")).toHaveLength(6000);

  await page.getByLabel("Seeds to repeat over").selectOption("3 seeds");
  await getButton(page, "Repeat over seeds").click();
  await expect(getTable(page, "Means over 3 seeds")).toContainText("±");
  await expectAccessible(page);
});

test("lesson pauses before the drift and shows the concept, rules and tree", async ({ page }) => {
  await getButton(page, "A lesson in drift").click();
  await page.getByLabel("Speed").selectOption("Full speed");
  await expect(getStatus(page)).toHaveText("Paused");
  const concept = page.locator(".lesson ul").first();
  await expect(page.getByText("The concept is about to change")).toBeVisible();
  await expect(page.locator(".tree ul li").first()).toBeVisible();
  const conceptBeforeDrift = await concept.textContent();
  await expectAccessible(page);

  await getButton(page, "Continue").click();
  await waitUntilFinished(page);
  await expect(concept).not.toHaveText(conceptBeforeDrift);
});

test("reproduces the paper's table and rejects an unknown dataset", async ({ page }) => {
  await getButton(page, "Pause").click();
  await getButton(page, "Reproduce the paper").click();
  const datasetInput = page.getByLabel("Add Airlines or Covertype");
  await datasetInput.waitFor({ state: "attached", timeout: 110_000 });
  const staggerRow = page.getByRole("row", { name: /^STAGGER \d/ });
  await expect(staggerRow).toContainText("100% (100%)");
  await expect(page.getByRole("heading", { name: "Classification steps" })).toBeVisible();

  await datasetInput.setInputFiles({
    name: "other.csv",
    mimeType: "text/csv",
    buffer: Buffer.from("a,b\n1,x\n2,y\n"),
  });
  await expect(page.getByRole("alert")).toContainText("neither Airlines");
  await expectAccessible(page);
});
