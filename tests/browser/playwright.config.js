import { defineConfig } from "@playwright/test";
import { PROJECT_ROOT } from "../../scripts/commands.ts";
import { findChromium } from "../../scripts/find-chromium.ts";

const port = Number(process.env.TEST_PORT ?? 4179);
// A subdirectory, as on GitHub Pages.
const basePath = "/base/path/";
const baseURL = `http://127.0.0.1:${port}${basePath}`;

export default defineConfig({
  outputDir: "../../test-results",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { baseURL, launchOptions: { executablePath: findChromium() } },
  webServer: {
    command: `npx vite preview www --host 127.0.0.1 --port ${port} --strictPort --base ${basePath}`,
    cwd: PROJECT_ROOT,
    url: baseURL,
  },
});
