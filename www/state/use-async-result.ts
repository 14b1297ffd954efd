import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { getErrorMessage } from "../worker/get-error-message.ts";

interface AsyncResult<Value> {
  value?: Value;
  error?: string;
}

/**
 * Returns the result of `task`, which runs again when `dependencies` change. The previous result
 * remains until the new one settles.
 */
export function useAsyncResult<Value>(
  task: () => Promise<Value>,
  dependencies: readonly unknown[],
) {
  const result = useSignal<AsyncResult<Value>>();
  useEffect(() => {
    let isLatest = true;
    task()
      .then(
        (value) => ({ value }),
        (error) => ({ error: getErrorMessage(error) }),
      )
      .then((settled) => {
        if (isLatest) result.value = settled;
      });
    return () => {
      isLatest = false;
    };
  }, dependencies);
  return result.value;
}
