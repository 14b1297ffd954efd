// Shared by the benchmarks: running the CLI, timing, and Markdown tables.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT_ROOT } from "../scripts/commands.ts";

const CLI_PATH = join(
  process.env.CARGO_TARGET_DIR ?? join(PROJECT_ROOT, "target"),
  "release",
  "hoeffding-rules",
);

/** Runs `program`, and returns its stdout unless `discardOutput` is set. */
export function captureOutput(program, args, { discardOutput = false, cwd } = {}) {
  const stdio = ["ignore", discardOutput ? "ignore" : "pipe", "pipe"];
  return execFileSync(program, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    stdio,
    cwd,
  });
}

export const runCli = (args, options) => captureOutput(CLI_PATH, args, options);

export const getCliReport = (...args) => JSON.parse(runCli(["run", ...args, "--json"]));

/** Returns the wall-clock duration of `task`. */
export async function measureSeconds(task) {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

/**
 * Returns the result of `runPass` with the smallest `seconds`. It runs at least `minPasses` passes,
 * and up to 20 while `budgetMs` lasts.
 */
export async function findFastestPass(runPass, { minPasses = 2, budgetMs = 1000 } = {}) {
  const passes = [];
  const deadline = performance.now() + budgetMs;
  while (passes.length < minPasses || (passes.length < 20 && performance.now() < deadline)) {
    passes.push(await runPass());
  }
  return passes.reduce((fastest, next) => (next.seconds < fastest.seconds ? next : fastest));
}

export const computeMean = (values) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
export const computeGeometricMean = (values) => Math.exp(computeMean(values.map(Math.log)));
export const formatPercent = (fraction, decimalPlaces = 2) =>
  fraction == null ? "–" : (100 * fraction).toFixed(decimalPlaces);
export const formatThousands = (count) => Math.round(count / 1000).toLocaleString("en");
export const formatRatio = (ratio) => `${ratio.toFixed(1)}×`;

/** Prints a Markdown table, with every column but the first right-aligned. */
export function printTable(title, header, rows) {
  const formatRow = (cells) => `| ${cells.join(" | ")} |`;
  const separator = header.map((_, index) => (index === 0 ? "---" : "--:"));
  console.log([`### ${title}`, "", ...[header, separator, ...rows].map(formatRow), ""].join("\n"));
}
