import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Run } from "./run.ts";

type Query<RemoteSession, Result> = (session: RemoteSession) => Promise<Result>;
type QueryableRun<RemoteSession> = Pick<Run, "summary" | "reportError"> & {
  querySession<Result>(query: Query<RemoteSession, Result>): Promise<Result>;
};

/**
 * Returns the result of `query`, which runs again when the run's summary or `dependencies` change.
 * Queries are coalesced: while one is pending, only the latest is queued.
 */
export function useSessionQuery<RemoteSession, Result>(
  run: QueryableRun<RemoteSession>,
  query: Query<RemoteSession, Result>,
  dependencies: readonly unknown[] = [],
): Result | undefined {
  const result = useSignal<Result>();
  const pendingQuery = useRef<Promise<void>>(Promise.resolve());

  useEffect(() => {
    let isLatest = true;
    pendingQuery.current = pendingQuery.current
      .then(async () => {
        if (isLatest) result.value = await run.querySession(query);
      })
      .catch((error) => run.reportError(error));
    return () => {
      isLatest = false;
    };
  }, [run.summary.value, ...dependencies]);

  return result.value;
}
