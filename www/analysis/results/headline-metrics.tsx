import { useRef } from "preact/hooks";
import type { Headline, HeadlineItem, HeadlineKind } from "#wasm";
import type { ClassificationRun } from "../../state/run.ts";
import { MISSING_VALUE } from "../../ui/format.ts";
import type { GlossaryKey } from "../../ui/glossary.ts";
import { GlossaryTerm } from "../../ui/glossary-term.tsx";
import { Notice } from "../../ui/notice.tsx";
import { StatTile } from "../../ui/stat-tile.tsx";

/** The glossary entry of each label that has one. */
const LABEL_TERMS: Partial<Record<HeadlineKind, GlossaryKey>> = {
  prequential: "prequential",
  baseline: "always guessing",
  abstain_rate: "abstains",
};

/** The glossary entry of each phrase in the method, or in the detail of the accuracy. */
const PHRASE_TERMS = new Map<string, GlossaryKey>([
  ["Likely", "interval"],
  ["tested first", "tested first"],
  ["Estimated", "estimate"],
  ["cross-validation", "cross-validation"],
  ["backtest", "backtest"],
  ["held out", "held-out rows"],
]);
const PHRASE_PATTERN = new RegExp(`(${[...PHRASE_TERMS.keys()].join("|")})`);

/** Displays the selected learner's headline, which the wasm module composes. */
export function HeadlineMetrics({ run }: { run: ClassificationRun }) {
  const headline = run.summary.value?.headlines[run.learnerIndex.value];
  // A changed setting starts a run that has no summary yet. The previous tiles remain until then,
  // without their figures, so that the controls below them do not move under the pointer.
  const latestHeadline = useRef<Headline>(undefined);
  if (headline) latestHeadline.current = headline;
  const textStyle = { visibility: headline ? "visible" : "hidden" };
  return (
    <div class="headline stack compact">
      <dl class="auto-grid" style={{ "--min-column-width": "8.5rem" }}>
        {latestHeadline.current?.items.map((item) => (
          <StatTile
            key={item.kind}
            label={renderLabel(item)}
            value={headline ? item.value : MISSING_VALUE}
          >
            <span style={textStyle}>{renderDetail(item)}</span>
          </StatTile>
        ))}
      </dl>
      <p class="hint" style={textStyle}>
        {renderPhrases(latestHeadline.current?.method ?? "")}
      </p>
      {run.listEstimateNotices().map((notice) => (
        <Notice key={notice} severity="warning">
          {notice}
        </Notice>
      ))}
    </div>
  );
}

function renderLabel({ kind, label }: HeadlineItem) {
  return renderTerm(label, LABEL_TERMS[kind]);
}

function renderDetail({ kind, detail }: HeadlineItem) {
  // Other details can contain a class name, which must not be matched as a term.
  return kind === "tentative_accuracy" ? renderPhrases(detail) : detail;
}

function renderPhrases(sentence: string) {
  return sentence.split(PHRASE_PATTERN).map((text) => renderTerm(text, PHRASE_TERMS.get(text)));
}

function renderTerm(text: string, term: GlossaryKey | undefined) {
  return term ? <GlossaryTerm term={term}>{text}</GlossaryTerm> : text;
}
