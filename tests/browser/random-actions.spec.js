// Random action sequences, with no waiting between actions. SEQUENCES=200 runs more of them.

import {
  createCustomersCsv,
  createRandom,
  downloadReport,
  expect,
  getButton,
  getRuleRows,
  getStatus,
  getStatValue,
  openFile,
  test,
  waitUntilFinished,
} from "./helpers.js";

const SEQUENCE_COUNT = Number(process.env.SEQUENCES ?? 5);
const ACTIONS_PER_SEQUENCE = 14;
const MAX_RULES_BY_STOP = { 0: 2, 2: 4, 6: 8 };

for (let seed = 1; seed <= SEQUENCE_COUNT; seed++) {
  test(`random sequence ${seed} ends with consistent results and one worker`, async ({ page }) => {
    const random = createRandom(seed);
    const pickRandom = (items) => items[Math.floor(random() * items.length)];
    // The expected setup, tracked independently of the page's state.
    const expected = { rows: 60_000, settings: {} };

    const createClickAction = (name) => () => getButton(page, name).click({ force: true });
    const openCustomers = async (rowCount) => {
      await openFile(page, createCustomersCsv(rowCount), `${rowCount}.csv`);
      expected.rows = rowCount;
    };
    const createTuningAction = (changeSetting) => async () => {
      if (await page.getByLabel("Most rules").isVisible()) await changeSetting();
    };
    const actions = [
      ...["Run", "Run", "Run", "Pause", "Step", "Cancel", "Reset"].map(createClickAction),
      () => openCustomers(pickRandom([700, 2000])),
      () => page.getByLabel("Speed").selectOption(pickRandom(["Slow", "Fast", "Full speed"])),
      async () => {
        await getButton(page, "Subscribers who leave").click();
        expected.rows = 60_000;
      },
      createTuningAction(async () => {
        const stop = pickRandom(Object.keys(MAX_RULES_BY_STOP));
        await page.getByLabel("Most rules").fill(stop);
        expected.settings["max-rules"] = MAX_RULES_BY_STOP[stop];
      }),
      createTuningAction(async () => {
        await page.getByLabel("No sums of columns").check();
        expected.settings["plain-conditions"] = true;
      }),
      () => page.waitForTimeout(random() * 300),
    ];
    await expect(getStatus(page)).toBeVisible();
    for (let step = 0; step < ACTIONS_PER_SEQUENCE; step++) await pickRandom(actions)();

    // A pending cancel must complete before the final run starts.
    await createClickAction("Pause")();
    await expect(getStatus(page)).toHaveText(/Ready|Paused|Finished|Cancelled/);
    await page.getByLabel("Speed").selectOption("Full speed");
    await createClickAction("Run")();
    await waitUntilFinished(page);

    const { rows, learners } = await downloadReport(page);
    const [{ settings, final_rules, estimate, tentative_accuracy }] = learners;
    expect({ rows, settings }).toEqual(expected);
    await expect(getRuleRows(page)).toHaveCount(final_rules.rules.length);
    const displayedAccuracy = Number.parseFloat(
      await getStatValue(page, "Right when it answers").textContent(),
    );
    expect(displayedAccuracy).toBeCloseTo(
      (estimate?.tentative_accuracy ?? tentative_accuracy) * 100,
      0,
    );
    await expect.poll(() => page.workers().length).toBe(1);
  });
}
