import {
  createRandom,
  downloadBytes,
  downloadReport,
  expect,
  expectAccessible,
  finishSample,
  getButton,
  getStatValue,
  openFile,
  runCli,
  test,
  waitUntilFinished,
} from "./helpers.js";

const getClusterItems = (page) => page.locator(".cluster-list > li");

/** Returns an unlabeled CSV whose rows cycle through three clusters. */
function createShoppersCsv(rowCount) {
  const random = createRandom(rowCount);
  const sampleAround = (center, radius) => (center + radius * (random() + random() - 1)).toFixed(2);
  const clusterCenters = [
    [20, 12],
    [300, 2],
    [150, 25],
  ];
  const lines = Array.from({ length: rowCount }, (_, index) => {
    const [spend, visits] = clusterCenters[index % 3];
    return [sampleAround(45, 25), sampleAround(spend, 15), sampleAround(visits, 2)].join(",");
  });
  return ["age,spend,visits", ...lines, ""].join("\n");
}

test("reports each scripted transition of the clustering sample", async ({ page }) => {
  await getButton(page, "Changing groups").click();
  await finishSample(page);
  await expect(getClusterItems(page)).toHaveCount(3);
  await expect(page.getByRole("region", { name: "Changes" }).locator("tbody tr")).toHaveText([
    /disappeared/,
    /merged into/,
    /moved/,
    /split from/,
    /appeared/,
  ]);
  await page.getByLabel("Across").selectOption("Flow");
  await expect(
    page.locator("figure", { hasText: "The newest rows" }).locator("svg text", { hasText: "Flow" }),
  ).toBeVisible();
  await page.getByText("A typical row of each group").click();
  await expectAccessible(page);
});

test("clusters an unlabeled file and matches the CLI report", async ({ page }) => {
  const path = await openFile(page, createShoppersCsv(3000), "shoppers.csv");
  await page.getByLabel("Label: the column to predict").selectOption("No label: find groups");
  await expect(page.getByText(/not in time order. Groups can use 3 of 3/)).toBeVisible();
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  await expect(getStatValue(page, /^Groups$/)).toHaveText("3");
  await expect(getClusterItems(page).locator(".rule-text")).toHaveText(
    Array(3).fill(/^IF .*(spend|visits)/),
  );

  const csv = String(await downloadBytes(page, getButton(page, "Download rows with their group")));
  const [header, ...rows] = csv.trimEnd().split("\n");
  expect([header, rows.length]).toEqual(["age,spend,visits,cluster", 3000]);
  const trueAndAssignedPairs = new Set(
    rows.map((row, index) => `${index % 3} ${row.split(",")[3]}`),
  );
  expect(trueAndAssignedPairs.size).toBe(3);
  expect(await downloadReport(page)).toEqual(JSON.parse(runCli("cluster", path, "--json")));

  await page.getByLabel("Number of groups").selectOption("2");
  await expect(getStatValue(page, /^Groups$/)).toHaveText("2");
  await waitUntilFinished(page);
  expect(await downloadReport(page)).toEqual(
    JSON.parse(runCli("cluster", path, "--clusters=2", "--json")),
  );
  await page.getByLabel("Number of groups").selectOption("Automatic");
  await expect(getStatValue(page, /^Groups$/)).toHaveText("3");
});
