// Fixtures, locators, user actions and test data that the browser tests share.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as baseTest, expect } from "@playwright/test";
import { runCli } from "../node/run-cli.js";

export { expect, runCli };

/** Opens the page, and fails the test on any console error, including CSP violations. */
export const test = baseTest.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(".");
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** Returns a seeded Park-Miller generator of numbers between 0 and 1. */
export function createRandom(seed) {
  let state = (seed * 7919) % 2147483647;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Returns a CSV whose outcome is `positiveClass` exactly when plan is `monthlyPlan` and calls > 6. */
export function createCustomersCsv(
  rowCount,
  { monthlyPlan = "monthly", callsColumn = "calls", positiveClass = "leaves" } = {},
) {
  const random = createRandom(rowCount);
  const lines = Array.from({ length: rowCount }, (_, index) => {
    const plan = random() < 0.5 ? monthlyPlan : "yearly";
    const callCount = Math.floor(random() * 12);
    const age = 18 + Math.floor(random() * 60);
    const outcome = plan === monthlyPlan && callCount > 6 ? positiveClass : "stays";
    return [`C-${index}`, plan, callCount, age, outcome].join(",");
  });
  return [`customer,plan,${callsColumn},age,outcome`, ...lines, ""].join("\n");
}

export const getButton = (page, name) => page.getByRole("button", { name, exact: true });
export const getPanel = (page, name) => page.getByRole("region", { name });
export const getStatus = (page) =>
  page.getByRole("region", { name: "Controls" }).getByRole("status");
export const getRuleRows = (page) =>
  page.locator("table.rules-table > tbody > tr:not(.details-row)");
export const getStatValue = (page, label) =>
  page
    .locator(".stat-tile", { has: page.locator("dt", { hasText: label }) })
    .locator(".stat-value");

/** Writes a file into the test's output directory, and returns its path. */
export function writeTestFile(name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

/** Opens a data file with `content` in the page, and returns its path. */
export async function openFile(page, content, name = "customers.csv") {
  const path = writeTestFile(name, content);
  await page.getByLabel("Open a data file").setInputFiles(path);
  return path;
}

export async function waitUntilFinished(page) {
  await expect(getStatus(page)).toHaveText("Finished");
}

/** Opens a data file with `content`, runs it to completion, and returns its path. */
export async function runFile(page, content, name) {
  const path = await openFile(page, content, name);
  await getButton(page, "Run").click();
  await waitUntilFinished(page);
  return path;
}

/** Resumes the run in `panel` with the file at `path`, and waits until it has finished. */
export async function resumeWithFile(page, path, panel = page) {
  await panel.getByLabel("Continue with a file").setInputFiles(path);
  await getButton(panel, "Learn from this file").click();
  await expect(page.getByRole("heading", { name: basename(path) })).toBeVisible();
  await waitUntilFinished(page);
}

/** Runs the active sample to completion at full speed. */
export async function finishSample(page) {
  await page.getByLabel("Speed").selectOption("Full speed");
  await waitUntilFinished(page);
}

/** Clicks `locator`, and returns the bytes of the resulting download. */
export async function downloadBytes(page, locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return readFileSync(await download.path());
}

export const downloadText = async (page, name) =>
  String(await downloadBytes(page, page.getByRole("button", { name })));

/** Parses a JSON report with its timings set to zero, so that two reports can be compared. */
const parseReport = (json) => JSON.parse(json, (key, value) => (key === "seconds" ? 0 : value));

export async function downloadReport(page) {
  return parseReport(await downloadBytes(page, getButton(page, "Download report")));
}

export const getCliReport = (...args) => parseReport(runCli("run", ...args, "--json"));

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const descriptions = violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`,
  );
  expect(descriptions).toEqual([]);
}
