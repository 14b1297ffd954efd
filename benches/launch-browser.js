// Drives Chromium for the benchmarks: the built site, or the wasm module alone in a worker.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { PROJECT_ROOT } from "../scripts/commands.ts";
import { findChromium } from "../scripts/find-chromium.ts";
import { measureSeconds } from "./helpers.js";

/** Requests to this origin are intercepted and served from disk. */
const ORIGIN = "http://localhost:1";
/** Cross-origin isolation enables the high-resolution timer. */
const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const WORKER_SOURCE = `
  import init, * as wasm from "${ORIGIN}/pkg/hoeffding_rules.js";
  const ready = init({ module_or_path: "${ORIGIN}/pkg/hoeffding_rules_bg.wasm" });
  onmessage = async ({ data: [job, file, input] }) => {
    const { memory } = await ready;
    try {
      postMessage({ result: await (0, eval)(job)({ wasm, file, input, memory }) });
    } catch (error) {
      postMessage({ error: String(error) });
    }
  };`;

export async function launchBrowser() {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const context = await browser.newContext({
    serviceWorkers: "block",
    viewport: { width: 1280, height: 900 },
  });
  context.setDefaultTimeout(600_000);
  await context.route(`${ORIGIN}/**`, async (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === "/")
      return route.fulfill({
        contentType: "text/html",
        body: "<input type=file>",
        headers: ISOLATION_HEADERS,
      });
    if (path === "/worker.js")
      return route.fulfill({
        contentType: "text/javascript",
        body: WORKER_SOURCE,
        headers: ISOLATION_HEADERS,
      });
    return route.fulfill({ path: join(PROJECT_ROOT, path), headers: ISOLATION_HEADERS });
  });
  const workerPage = await context.newPage();
  await workerPage.goto(ORIGIN);

  return {
    version: browser.version(),
    close: () => browser.close(),

    /** Runs `job({ wasm, file, input, memory })` in a worker, reused unless `restartWorker`. */
    async runInWorker(job, path, input, { restartWorker = false } = {}) {
      await workerPage.setInputFiles("input", path ?? []);
      const { result, error } = await workerPage.evaluate(
        ([job, input, restartWorker]) => {
          if (restartWorker) window.worker?.terminate();
          if (restartWorker || !window.worker)
            window.worker = new Worker("/worker.js", { type: "module" });
          window.worker.postMessage([job, document.querySelector("input").files[0], input]);
          return new Promise((resolve) => {
            window.worker.onmessage = ({ data }) => resolve(data);
          });
        },
        [String(job), input, restartWorker],
      );
      if (error) throw new Error(error);
      return result;
    },

    /** Returns the seconds from clicking Run to completion, and the longest main-thread task. */
    async runInPage(path) {
      const page = await context.newPage();
      await page.goto(`${ORIGIN}/dist/index.html`);
      await page.getByLabel("Open a data file").setInputFiles(path);
      await page.getByLabel("Are the rows in time order?").selectOption("time");
      await page.locator('.file-panel[aria-busy="false"]').waitFor();
      await page.evaluate(() => {
        window.taskDurations = [0];
        const recordDurations = (list) =>
          window.taskDurations.push(...list.getEntries().map(({ duration }) => duration));
        new PerformanceObserver(recordDurations).observe({ type: "longtask" });
      });
      const reportButton = await page
        .getByRole("button", { name: "Download report" })
        .elementHandle();
      const runButton = await page
        .getByRole("button", { name: "Run", exact: true })
        .elementHandle();
      const seconds = await measureSeconds(async () => {
        await runButton.evaluate((button) => button.click());
        await page.waitForFunction((button) => !button.disabled, reportButton);
      });
      const longestTask = await page.evaluate(() => Math.max(...window.taskDurations));
      await page.close();
      return { seconds, longestTask };
    },
  };
}

/** A job for `runInWorker`: one complete run. Returns its report, seconds and memory size. */
export const runSessionJob = ({ wasm, file, input, memory }) => {
  const start = performance.now();
  const session = new wasm.Session(input, file);
  while (session.advance().phase !== "finished");
  const seconds = (performance.now() - start) / 1000;
  const { report } = session.get_summary();
  session.free();
  return { report, seconds, memory: memory.buffer.byteLength };
};
