import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Progress } from "#wasm";
import { Notice } from "../ui/notice.tsx";
import { getErrorMessage } from "../worker/get-error-message.ts";
import { type RemoteWasm, startWorker, type WasmWorker } from "../worker/start-worker.ts";

interface BatchJob<Results> {
  advance(): Promise<Progress>;
  get_results(): Promise<Results>;
}

/** Drives a batch of runs in its own worker, which terminates when the component unmounts. */
export function useBatchJob<Results>(onResults: (results: Results) => void) {
  const workerRef = useRef<WasmWorker>(undefined);
  // Undefined while idle.
  const completedFraction = useSignal<number>();
  const errorMessage = useSignal<string>();

  const stopJob = () => {
    workerRef.current?.terminate();
    completedFraction.value = undefined;
  };
  useEffect(() => stopJob, []);

  const startJob = async (createJob: (wasm: RemoteWasm) => Promise<BatchJob<Results>>) => {
    if (completedFraction.value !== undefined) return;
    workerRef.current = startWorker();
    completedFraction.value = 0;
    errorMessage.value = undefined;
    try {
      const job = await createJob(workerRef.current.wasm);
      let progress: Progress;
      do {
        progress = await job.advance();
        onResults(await job.get_results());
        completedFraction.value = progress.fraction ?? 0;
      } while (progress.phase !== "finished");
    } catch (error) {
      errorMessage.value = getErrorMessage(error);
    }
    stopJob();
  };

  const isRunning = completedFraction.value !== undefined;
  const statusView = (
    <>
      {isRunning && (
        <div class="row">
          <progress aria-label="Runs done" value={completedFraction.value} />
          <button type="button" class="borderless" onClick={stopJob}>
            Stop
          </button>
        </div>
      )}
      {errorMessage.value && <Notice severity="error">{errorMessage.value}</Notice>}
    </>
  );
  return { start: startJob, isRunning, statusView };
}
