import type { ErrorKind, ErrorPosition } from "#wasm";

const NO_POSITION: ErrorPosition = { file: null, line: null, row_index: null, column: null };

/** The error that the API throws for an invalid argument, row or saved model. */
export class HoeffdingRulesError extends Error {
  override readonly name = "HoeffdingRulesError";
  /** The category of the error. Later releases may add kinds. */
  readonly kind: ErrorKind;
  /** The location of the error in the input. Each field is null where it does not apply. */
  readonly position: ErrorPosition;

  constructor(kind: ErrorKind, message: string, position: ErrorPosition = { ...NO_POSITION }) {
    super(message);
    this.kind = kind;
    this.position = position;
  }
}

/**
 * Returns the result of `call`, and rethrows the wasm module's errors as `HoeffdingRulesError`.
 * Other exceptions, such as a wasm trap, pass through.
 * @internal
 */
export function callWasm<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof Error && "kind" in error && "position" in error)) throw error;
    const { kind, message, position } = error as HoeffdingRulesError;
    throw new HoeffdingRulesError(kind, message, position);
  }
}
