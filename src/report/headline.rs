//! The headline of a run. It is composed here once, and the page, the command and the HTML report
//! only display it.

use super::classification::{LearnerReport, Report};
use crate::evaluation::Metrics;
use crate::formatting::{format_count, format_interval, format_optional_percent, format_plural};
use crate::preprocessing::Order;
use crate::settings::ComponentRole;
use serde::Serialize;
use tsify::Tsify;

/// A smaller difference between two fractions is not worth a figure of its own.
const MIN_NOTABLE_FRACTION: f64 = 0.002;

const ACCURACY_LABEL: &str = "Right when it answers";
const BASELINE_LABEL: &str = "Always guessing";
const ABSTENTION_LABEL: &str = "Abstains";
const PENDING_METHOD: &str =
    "There is no estimate until the final rules have been fitted, and tested on other rows.";
const PREQUENTIAL_METHOD: &str = "Each row was predicted before it was learned, so these figures score the running learner, not its final rules.";

/// The few figures that summarize one learner's result.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct Headline {
    /// The figures, in display order.
    pub items: Vec<HeadlineItem>,
    /// How they were measured, in one sentence.
    pub method: String,
    /// What a reader must know before relying on them.
    pub notices: Vec<String>,
}

/// What a [`HeadlineItem`] measures, so that a shell can link it to its definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum HeadlineKind {
    /// The true positives of the explained class.
    Recall,
    /// The accuracy on the answered rows.
    TentativeAccuracy,
    /// The accuracy of the running learner, which a final model does not follow.
    Prequential,
    /// The accuracy of the majority class.
    Baseline,
    /// The fraction of rows without an answer.
    AbstainRate,
    /// The number of rules.
    RuleCount,
}

/// One figure of a [`Headline`], as text.
#[derive(Debug, Clone, PartialEq, Serialize, Tsify)]
pub struct HeadlineItem {
    /// What it measures.
    pub kind: HeadlineKind,
    /// Its name.
    pub label: &'static str,
    /// The figure.
    pub value: String,
    /// A phrase that qualifies the figure, without a final period.
    pub detail: String,
}

/// Returns the headline of `learner`, which is one of the learners of `report`.
pub fn build_headline(report: &Report, learner: &LearnerReport) -> Headline {
    if report.order == Order::None && learner.estimate.is_none() {
        return build_pending_headline();
    }
    let items = [
        build_recall_item(report, learner),
        Some(build_accuracy_item(learner)),
        build_prequential_item(report, learner),
        Some(build_baseline_item(report, learner)),
        Some(build_abstention_item(learner)),
        Some(build_rule_count_item(report, learner)),
    ];
    let (method, notices) = match &learner.estimate {
        Some(estimate) => (estimate.method.clone(), estimate.notices.clone()),
        None => (PREQUENTIAL_METHOD.into(), Vec::new()),
    };
    Headline { items: items.into_iter().flatten().collect(), method, notices }
}

/// A table's prequential score depends on its arbitrary row order, so it never stands in for the estimate.
fn build_pending_headline() -> Headline {
    let build_item = |(kind, label)| HeadlineItem {
        kind,
        label,
        value: format_optional_percent(None),
        detail: String::new(),
    };
    let items = [
        (HeadlineKind::TentativeAccuracy, ACCURACY_LABEL),
        (HeadlineKind::Baseline, BASELINE_LABEL),
        (HeadlineKind::AbstainRate, ABSTENTION_LABEL),
    ];
    Headline {
        items: items.map(build_item).into(),
        method: PENDING_METHOD.into(),
        notices: Vec::new(),
    }
}

/// Returns the estimate's metrics, or the prequential ones until there is an estimate.
fn get_headline_metrics(learner: &LearnerReport) -> &Metrics {
    learner.estimate.as_ref().map_or(&learner.metrics, |estimate| &estimate.metrics)
}

fn build_accuracy_item(learner: &LearnerReport) -> HeadlineItem {
    let metrics = get_headline_metrics(learner);
    let detail = match &learner.estimate {
        _ if metrics.abstain_rate == Some(1.0) => "No row got an answer".into(),
        Some(estimate) => {
            format!("Likely {} on new rows", format_interval(estimate.tentative_interval))
        }
        None => {
            let row_count = learner.confusion.count_rows_by_class().iter().sum();
            format!("On {}, each tested first", format_plural(row_count, "row"))
        }
    };
    HeadlineItem {
        kind: HeadlineKind::TentativeAccuracy,
        label: ACCURACY_LABEL,
        value: format_optional_percent(metrics.tentative_accuracy),
        detail,
    }
}

/// In time order, the prequential score shows what continued learning adds to frozen rules.
fn build_prequential_item(report: &Report, learner: &LearnerReport) -> Option<HeadlineItem> {
    (report.order == Order::Time && learner.estimate.is_some()).then(|| HeadlineItem {
        kind: HeadlineKind::Prequential,
        label: "If it keeps learning",
        value: format_optional_percent(learner.metrics.tentative_accuracy),
        detail: match find_persistence_accuracy(report) {
            None => "So far, with each row tested first".into(),
            accuracy => format!(
                "So far. Repeating the last label scores {}",
                format_optional_percent(accuracy)
            ),
        },
    })
}

/// Returns the accuracy of predicting the previous label, if that beats the majority class.
fn find_persistence_accuracy(report: &Report) -> Option<f64> {
    let baseline = report
        .learners
        .iter()
        .find(|learner| learner.role == ComponentRole::PersistenceBaseline)?;
    let gain = baseline.metrics.accuracy? - baseline.metrics.majority_baseline_accuracy?;
    baseline
        .metrics
        .accuracy
        .filter(|_| report.order == Order::Time && gain >= MIN_NOTABLE_FRACTION)
}

fn build_recall_item(report: &Report, learner: &LearnerReport) -> Option<HeadlineItem> {
    let class_index = usize::from(report.explained_class?);
    let class = get_headline_metrics(learner).class_metrics.get(class_index)?;
    let [true_positives, positives] = [class.true_positive_count, class.row_count]
        .map(|count| format_count(count.round() as u64));
    Some(HeadlineItem {
        kind: HeadlineKind::Recall,
        label: "Catches",
        value: format!("{true_positives} of {positives}"),
        detail: format!(
            "Cases of “{}”, with {}",
            report.classes.get(class_index)?,
            format_plural(class.false_positive_count.round() as u64, "false alarm")
        ),
    })
}

fn build_baseline_item(report: &Report, learner: &LearnerReport) -> HeadlineItem {
    // Only a running learner can see the previous label, so frozen rules are not compared with it.
    let persistence_accuracy =
        find_persistence_accuracy(report).filter(|_| learner.estimate.is_none());
    HeadlineItem {
        kind: HeadlineKind::Baseline,
        label: BASELINE_LABEL,
        value: format_optional_percent(get_headline_metrics(learner).majority_baseline_accuracy),
        detail: match persistence_accuracy {
            None => "The score to beat".into(),
            accuracy => {
                format!("Repeating the last label scores {}", format_optional_percent(accuracy))
            }
        },
    }
}

fn build_abstention_item(learner: &LearnerReport) -> HeadlineItem {
    let metrics = get_headline_metrics(learner);
    HeadlineItem {
        kind: HeadlineKind::AbstainRate,
        label: ABSTENTION_LABEL,
        // The word would wrap in a large figure.
        value: format_optional_percent(metrics.abstain_rate).replace("under ", "<"),
        detail: match metrics.abstain_rate >= Some(MIN_NOTABLE_FRACTION) {
            true => format!(
                "{} right if it had to guess those too",
                format_optional_percent(metrics.accuracy)
            ),
            false => "Of rows get no answer".into(),
        },
    }
}

fn build_rule_count_item(report: &Report, learner: &LearnerReport) -> HeadlineItem {
    let competitor = (report.learners.iter())
        .find(|other| !std::ptr::eq(*other, learner) && other.condition_count > 0);
    let detail = match competitor {
        Some(other) => format!(
            "{} has {}: {} right, abstains on {}",
            other.name,
            format_count(other.rule_count),
            format_optional_percent(get_headline_metrics(other).tentative_accuracy),
            format_optional_percent(get_headline_metrics(other).abstain_rate)
        ),
        None => format!("With {}", format_plural(learner.condition_count, "condition")),
    };
    let value = format_count(learner.rule_count);
    HeadlineItem { kind: HeadlineKind::RuleCount, label: "Rules", value, detail }
}
