// Privacy, offline use and deployment. Every test loads the site from a subdirectory.

import {
  createCustomersCsv,
  downloadReport,
  expect,
  getButton,
  getRuleRows,
  getStatus,
  openFile,
  runFile,
  test,
  waitUntilFinished,
} from "./helpers.js";

const waitForServiceWorker = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller);

test("sends no network request and stores no file data", async ({ page, context }) => {
  await waitForServiceWorker(page);
  const initialUrl = page.url();
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  await runFile(page, createCustomersCsv(1000));
  await downloadReport(page);

  expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([]);
  expect(page.url()).toBe(initialUrl);
  const storageState = await context.storageState({ indexedDB: true });
  expect(storageState).toEqual({ cookies: [], origins: [] });
});

test("CSP allows only the same origin, and workers inherit it through blob URLs", async ({
  page,
}) => {
  const policy = await page
    .locator("meta[http-equiv=Content-Security-Policy]")
    .getAttribute("content");
  expect(policy).toMatch(/^default-src 'self';/);
  expect(policy).not.toMatch(/http|\*|unsafe-inline|'unsafe-eval/);
  await expect(getStatus(page)).toHaveText("Learning");
  expect(page.workers().map((worker) => new URL(worker.url()).protocol)).toEqual(["blob:"]);
});

test("escapes markup in names and cells", async ({ page }) => {
  const [monthlyPlan, callsColumn, positiveClass] = [
    "<u>monthly</u>",
    "<u>calls</u>",
    "</text><u>leaves</u>",
  ];
  const csv = createCustomersCsv(2000, { monthlyPlan, callsColumn, positiveClass }).replace(
    "customer",
    "<u>id</u>",
  );
  await openFile(page, csv.replaceAll("yearly", "<u>yearly</u>"), "<u>name.csv");
  await expect(page.locator(".notice", { hasText: "<u>id</u>" })).toBeVisible();
  await page.getByLabel("Are the rows in time order?").selectOption("time");
  await getButton(page, "Run").click();
  await waitUntilFinished(page);

  await getRuleRows(page).filter({ hasText: callsColumn }).first().getByRole("button").click();
  await expect(page.locator(".examples-table").first()).toContainText(callsColumn);
  await expect(
    page.getByRole("figure", { name: "lives of the rules" }).locator("svg"),
  ).toContainText(positiveClass);
  await expect(page.locator("u")).toHaveCount(0);
  await page.getByRole("radio", { name: "Chart" }).check();
  await expect(page.getByRole("figure", { name: /^The rules/ }).locator("svg")).toContainText(
    callsColumn,
  );
  await expect(page.locator("u")).toHaveCount(0);
});

test("works offline after the first visit", async ({ page, context }) => {
  await waitForServiceWorker(page);
  await context.setOffline(true);
  await page.reload();
  await runFile(page, createCustomersCsv(500));
  await expect(getRuleRows(page).first()).toBeVisible();
});

test("new deployment deletes only this site's stale caches", async ({ page, baseURL }) => {
  await waitForServiceWorker(page);
  const [staleCache, foreignCache] = [`hoeffding-rules ${baseURL} old`, "another site"];
  const getCacheNames = () => page.evaluate(() => caches.keys());
  const [currentCache] = await getCacheNames();
  await page.evaluate(
    async (names) => {
      await Promise.all(names.map((name) => caches.open(name)));
      // A new URL makes the browser reinstall the service worker, as changed bytes would.
      await navigator.serviceWorker.register("service-worker.js?next");
    },
    [staleCache, foreignCache],
  );
  await expect.poll(getCacheNames).toEqual([currentCache, foreignCache]);
});
