// The drift lesson's setup. The source picker starts the lesson, and lab/ displays it.

import { batch } from "@preact/signals";
import type { Report } from "#wasm";
import { rowsPerSecond } from "./base-run.ts";
import { catalog } from "./setup.ts";
import { openStream } from "./store.ts";

/** Rows per second, at which the lesson's stream takes about half a minute. */
const LESSON_SPEED = 500;

const LESSON_RULE_LEARNER_ID = "rule-list";
const LESSON_TREE_LEARNER_ID = "hoeffding-tree";

export const lessonSample = catalog.samples.find(({ id }) => id === "lesson");
export const lessonDrift = lessonSample?.setup.drifts[0];
export const lessonPauseRow = lessonDrift ? lessonDrift.row - (lessonDrift.width ?? 0) : 0;

/** Returns the indices in `report` of the two compared learners, or undefined if one is missing. */
export function findLessonLearners({ learners }: Report) {
  const ruleLearnerIndex = learners.findIndex(({ id }) => id === LESSON_RULE_LEARNER_ID);
  const treeLearnerIndex = learners.findIndex(({ id }) => id === LESSON_TREE_LEARNER_ID);
  if (ruleLearnerIndex < 0 || treeLearnerIndex < 0) return undefined;
  return { ruleLearnerIndex, treeLearnerIndex };
}

/** Starts the lesson, which pauses just before its drift. */
export function startLesson() {
  if (!lessonSample) return;
  const learnerIds = [
    LESSON_RULE_LEARNER_ID,
    LESSON_TREE_LEARNER_ID,
    "hoeffding-rules",
    "majority",
  ];
  const learners = learnerIds.map((id) => ({ id, settings: {} }));
  batch(() => {
    openStream(
      lessonSample.setup,
      { learners, protocol: {}, detectors: [] },
      { pauseAtRow: lessonPauseRow },
    );
    rowsPerSecond.value = LESSON_SPEED;
  });
}
