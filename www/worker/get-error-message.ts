/** Returns the message to display for `error`. A wasm trap has no useful message of its own. */
export function getErrorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name !== "RuntimeError") return error.message;
  return "The work stopped unexpectedly, perhaps for lack of memory. Press Reset to try again, with fewer columns or learners.";
}
