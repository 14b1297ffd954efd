import type { Progress } from "#wasm";

const WINDOW_SIZE = 20;

/** Estimates the remaining time over a sliding window, so that it follows changes of speed. */
export class EtaEstimator {
  #samples: { seconds: number; fraction: number }[] = [];

  /** Records `progress`, and returns the estimated remaining seconds. */
  update(progress: Progress | undefined): number | undefined {
    if (progress?.fraction == null) return undefined;
    const latest = { seconds: performance.now() / 1000, fraction: progress.fraction };
    // Each phase restarts at zero, so samples with a larger fraction belong to the previous one.
    const earlier = this.#samples.filter(({ fraction }) => fraction <= latest.fraction);
    this.#samples = [...earlier.slice(-WINDOW_SIZE), latest];
    const [oldest = latest] = earlier;
    const rate = (latest.fraction - oldest.fraction) / (latest.seconds - oldest.seconds);
    return rate > 0 ? (1 - latest.fraction) / rate : undefined;
  }
}
