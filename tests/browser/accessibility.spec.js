import {
  createCustomersCsv,
  expect,
  expectAccessible,
  finishSample,
  getButton,
  getRuleRows,
  getStatus,
  openFile,
  test,
  waitUntilFinished,
} from "./helpers.js";

const DISPLAY_CONFIGS = {
  "light theme, desktop viewport": { colorScheme: "light", viewport: { width: 1400, height: 900 } },
  "dark theme, mobile viewport": { colorScheme: "dark", viewport: { width: 360, height: 740 } },
};

async function expectAccessibleLayout(page) {
  await expectAccessible(page);
  const horizontalOverflow = await page.evaluate(
    () => document.documentElement.scrollWidth - innerWidth,
  );
  expect(horizontalOverflow).toBeLessThanOrEqual(0);
}

for (const [name, displayConfig] of Object.entries(DISPLAY_CONFIGS)) {
  test.describe(name, () => {
    test.use(displayConfig);

    test("sample is accessible when running, paused, and showing details of a past rule", async ({
      page,
    }) => {
      await page.getByLabel("Speed").selectOption("Slow");
      await expect(getRuleRows(page).first()).toBeVisible();
      await expectAccessibleLayout(page);
      await getButton(page, "Pause").click();
      await expectAccessibleLayout(page);
      await getButton(page, "Run").click();
      await finishSample(page);
      await page.getByLabel("As they stand").fill("40");
      await getRuleRows(page).first().getByRole("button").click();
      await expect(page.locator(".examples-table").first()).toBeVisible();
      await expectAccessibleLayout(page);
    });

    test("file is accessible when rejected, previewed, and edited after a run", async ({
      page,
    }) => {
      await openFile(page, "", "empty.csv");
      await expect(page.getByRole("alert")).toBeVisible();
      await expectAccessibleLayout(page);
      await openFile(page, `${createCustomersCsv(1000)}too,few\nC-x,yearly,1,30,stays\n`);
      await getButton(page, "Explain “leaves”").waitFor();
      await expectAccessibleLayout(page);
      await getButton(page, "Explain “leaves”").click();
      await getButton(page, "Run").click();
      await waitUntilFinished(page);
      await getRuleRows(page).first().getByRole("button").click();
      await page.getByLabel("Use rule 2").uncheck();
      await expect(getButton(page, "Undo all edits")).toBeVisible();
      await expectAccessibleLayout(page);
    });
  });
}

test("keyboard controls playback, sliders and the glossary without losing focus", async ({
  page,
}) => {
  await getButton(page, "Pause").press("Enter");
  await expect(getStatus(page)).toHaveText("Paused");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await expect(getStatus(page)).toHaveText("Learning");
  await expect(getButton(page, "Run")).toBeFocused();

  await page.getByLabel("Minimum precision").press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(page.getByLabel("Minimum precision")).toHaveAttribute("aria-valuetext", "70.0%");

  await getButton(page, "Always guessing").press("Enter");
  await expect(page.getByText("The score of ignoring every column")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByText("The score of ignoring every column")).toBeHidden();
});
