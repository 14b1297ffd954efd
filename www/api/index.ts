// The package's JavaScript API, for browsers and Node. docs/javascript.md documents it.

/// <reference lib="esnext.disposable" preserve="true" />

import type {
  ColumnType,
  ErrorKind,
  ErrorPosition,
  Explanation,
  ExportFormat,
  ListedRule,
  NeededColumn,
  Report,
  SettingValues,
  SqlDialect,
} from "#wasm";
import { LearnerHandle, ModelHandle } from "#wasm";
import { callWasm, HoeffdingRulesError } from "./error.ts";
import "./init-wasm.ts";

export type {
  ColumnType,
  ErrorKind,
  ErrorPosition,
  Explanation,
  ExportFormat,
  NeededColumn,
  Report,
  SqlDialect,
};
export { HoeffdingRulesError };
export type Rule = ListedRule;

/** The name and the type of each column to learn from. */
export type Columns = Record<string, ColumnType>;

/** The accepted values for each column type. Strings are parsed like a file's cells. */
interface CellTypes {
  numeric: number | bigint | string;
  nominal: string | number | bigint | boolean;
  date: Date | string | number;
}

/** A value for each column, with null where it is missing. Other properties are ignored. */
export type Row<Schema extends Columns = Columns> = {
  readonly [Name in keyof Schema]: CellTypes[Schema[Name]] | null | undefined;
};

export type LabelledRow<Schema extends Columns, Target extends string> = Row<Schema> &
  Row<string extends Target ? Columns : Record<Target, "nominal">>;

export interface Prediction {
  /** The class, or null where the model abstains. */
  prediction: string | null;
  /** The estimated probability that the prediction is correct. */
  confidence: number | null;
  /** The id of the matching rule, or null if none matched. */
  rule: number | null;
}

export interface LearnerOptions<Schema extends Columns, Target extends string> {
  columns: Schema;
  /** The name of the label column. */
  target: Target;
  /** The learner's id. By default, `rule-list`. */
  learner?: string;
  /** The learner's settings, such as `{ "min-precision": 0.9 }`. */
  settings?: SettingValues;
  /** The positive class: rules are learned for it alone. */
  explain?: string;
}

/** Selects one of a checkpoint's learners. By default, the first. */
export interface OpenOptions {
  learner?: string;
}

/** A packed prediction is a class index, a confidence and a rule id, with NaN for null. */
const PREDICTION_STRIDE = 3;

/** The methods that `Learner` and `Model` share. */
abstract class Predictor<Schema extends Columns, Backend extends LearnerHandle | ModelHandle> {
  #backend?: Backend;
  #classNames: string[] = [];

  protected constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** @internal */
  protected callBackend<Result>(call: (backend: Backend) => Result): Result {
    const backend = this.#backend;
    if (!backend) {
      throw new HoeffdingRulesError(
        "invalid_operation",
        "This model has been freed, and cannot be used any more.",
      );
    }
    return callWasm(() => call(backend));
  }

  /** Predicts one row or a batch, without learning from them. */
  predict(rows: readonly Row<Schema>[]): Prediction[];
  predict(row: Row<Schema>): Prediction;
  predict(rows: Row<Schema> | readonly Row<Schema>[]) {
    const packed = this.callBackend((backend) => backend.predict_rows(toArray(rows)));
    if (!Array.isArray(rows)) return this.#decodePrediction(packed, 0);
    return rows.map((_, index) => this.#decodePrediction(packed, PREDICTION_STRIDE * index));
  }

  /** Returns the rules in evaluation order. Naive Bayes has none. */
  rules(): Rule[] {
    return this.callBackend((backend) => backend.list_rules());
  }

  /** Releases its wasm memory, without waiting for the garbage collector. */
  free() {
    this.#backend?.free();
    this.#backend = undefined;
  }

  #decodePrediction(packed: Float64Array, offset: number): Prediction {
    const readValue = (index: number) =>
      Number.isNaN(packed[index]) ? null : (packed[index] ?? null);
    const classIndex = readValue(offset);
    if (classIndex !== null && classIndex >= this.#classNames.length)
      this.#classNames = this.callBackend((backend) => backend.get_class_names());
    const prediction = classIndex === null ? null : (this.#classNames[classIndex] ?? null);
    return { prediction, confidence: readValue(offset + 1), rule: readValue(offset + 2) };
  }
}

/** Learns rules from rows as they arrive. */
export class Learner<
  const Schema extends Columns = Columns,
  const Target extends string = string,
> extends Predictor<Schema, LearnerHandle> {
  constructor(options: LearnerOptions<Schema, Target>);
  /** @internal */
  constructor(backend: LearnerHandle);
  constructor(source: LearnerOptions<Schema, Target> | LearnerHandle) {
    if (!source) {
      throw new HoeffdingRulesError(
        "invalid_argument",
        "A learner needs options: at least { columns, target }.",
      );
    }
    super(source instanceof LearnerHandle ? source : callWasm(() => new LearnerHandle(source)));
  }

  /** Restores a checkpoint from `save`, the page or the CLI. */
  static restore(checkpoint: Uint8Array | ArrayBuffer, { learner }: OpenOptions = {}): Learner {
    const bytes = toBytes(checkpoint);
    return new Learner(callWasm(() => LearnerHandle.from_checkpoint(bytes, learner)));
  }

  /** Learns one row, or a batch in order. If any row is invalid, it throws and learns none. */
  learn(rows: LabelledRow<Schema, Target> | readonly LabelledRow<Schema, Target>[]) {
    this.callBackend((backend) => backend.learn_rows(toArray(rows)));
  }

  /** Returns the prequential metrics: each row is predicted before it is learned. */
  report(): Report {
    return this.callBackend((backend) => backend.get_report());
  }

  /** Returns the final rules, from a fit that includes the latest rows. */
  freeze(): Model {
    return new Model(this.callBackend((backend) => backend.freeze_model()));
  }

  /** Exports the rules of `freeze` as text, CSV, JSON or SQL. An export contains no rows. */
  export(format?: ExportFormat, dialect?: SqlDialect): string {
    const model = this.freeze();
    try {
      return model.export(format, dialect);
    } finally {
      model.free();
    }
  }

  /** Returns a checkpoint. It contains rows of the data, so it is as sensitive as they are. */
  save(): Uint8Array {
    return this.callBackend((backend) => backend.save_checkpoint());
  }
}

/** A frozen model, for prediction only. */
export class Model extends Predictor<Columns, ModelHandle> {
  /** @internal */
  constructor(backend: ModelHandle) {
    super(backend);
  }

  /** Loads a JSON export or a checkpoint. */
  static load(saved: string | Uint8Array | ArrayBuffer, { learner }: OpenOptions = {}): Model {
    const bytes = toBytes(saved);
    return new Model(callWasm(() => new ModelHandle(bytes, learner)));
  }

  /** Returns the columns that a row must have. */
  columns(): NeededColumn[] {
    return this.callBackend((backend) => backend.list_columns());
  }

  /** Returns the prediction for `row`, and the result of each evaluated rule and condition. */
  explain(row: Row): Explanation {
    return this.callBackend((backend) => backend.explain_row(row));
  }

  /** Exports the rules as text, CSV, JSON or SQL. An export contains no rows. */
  export(format: ExportFormat = "text", dialect: SqlDialect = "sqlite"): string {
    return this.callBackend((backend) => backend.export_rules(format, dialect));
  }
}

function toArray(rows: unknown): unknown[] {
  return Array.isArray(rows) ? rows : [rows];
}

function toBytes(saved: unknown): Uint8Array {
  if (typeof saved === "string") return new TextEncoder().encode(saved);
  if (saved instanceof ArrayBuffer) return new Uint8Array(saved);
  if (ArrayBuffer.isView(saved))
    return new Uint8Array(saved.buffer, saved.byteOffset, saved.byteLength);
  throw new HoeffdingRulesError(
    "invalid_argument",
    "Give the saved file's contents, as a Uint8Array, an ArrayBuffer or a string.",
  );
}
