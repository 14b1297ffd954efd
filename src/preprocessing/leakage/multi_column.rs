//! The warnings about leaks across several columns. No such column is excluded, because it can be
//! the true cause of the label.

use super::leakage_sample::LeakageSample;
use super::linear_search::find_linear_suspects;
use super::pair_search::find_pair_suspects;
use super::suspect::{Finding, Suspect};
use super::variable::build_variables;
use crate::data::Class;
use crate::formatting::{format_percent, quote_text};
use crate::preprocessing::column_info::ColumnRole;
use crate::preprocessing::plan::PreprocessingPlan;
use crate::preprocessing::remedy::Remedy;
use crate::preprocessing::warning::{Warning, WarningKind};

/// The maximum number of warnings, because each one lengthens the headline.
const MAX_WARNING_COUNT: usize = 3;

/// Returns a warning for each set of feature columns that reveals `labels`, the classes of the
/// plan's sample. A set that contains one of `kept_columns` is confirmed, and has no warning.
pub fn collect_multi_column_warnings(
    plan: &PreprocessingPlan,
    labels: &[Option<Class>],
    kept_columns: &[usize],
) -> Vec<Warning> {
    let Some(sample) = LeakageSample::new(plan, labels) else { return Vec::new() };
    let variables = build_variables(&sample);
    let mut suspects = find_pair_suspects(&sample, &variables);
    suspects.extend(find_linear_suspects(&sample, &variables));
    // The sort is stable, so a pair precedes an equally strong larger set.
    suspects.sort_by(|left, right| {
        right.finding.get_strength().total_cmp(&left.finding.get_strength())
    });

    // Suspects that share a column are usually one leak, which a confirmation must silence whole.
    let mut covered_columns = Vec::new();
    let mut warnings = Vec::new();
    for suspect in suspects {
        let intersects =
            |others: &[usize]| suspect.column_indices.iter().any(|index| others.contains(index));
        if intersects(&covered_columns) {
            continue;
        }
        covered_columns.extend(&suspect.column_indices);
        if !intersects(kept_columns) && warnings.len() < MAX_WARNING_COUNT {
            warnings.extend(build_warning(plan, &suspect));
        }
    }
    warnings
}

fn build_warning(plan: &PreprocessingPlan, suspect: &Suspect) -> Option<Warning> {
    let names: Vec<&str> =
        suspect.column_indices.iter().map(|&index| plan.get_column_name(index)).collect();
    let mut quoted_names: Vec<String> = names.iter().map(|name| quote_text(name)).collect();
    let last_name = quoted_names.pop()?;
    let format_class = |class| quote_text(plan.schema.get_class_name(class));
    let finding = match suspect.finding {
        Finding::DeterminesClass(class) => {
            format!("determine whether the class is {}", format_class(class))
        }
        Finding::IdentifiesRows { class, recall } => format!(
            "identify {} of the class {} almost without error",
            format_percent(recall),
            format_class(class)
        ),
        Finding::ReconstructsColumn(index) if plan.roles[index] == ColumnRole::Target => {
            format!("reconstruct {}", quote_text(plan.get_column_name(index)))
        }
        Finding::ReconstructsColumn(index) => format!(
            "reconstruct {}, which reveals the label",
            quote_text(plan.get_column_name(index))
        ),
    };
    let message = format!(
        "{} and {last_name} together {finding}. They may be the true cause, \
         but are a leak if one of them is recorded after the label.",
        quoted_names.join(", ")
    );
    let build_ignore_remedy = |name: &&str| Remedy {
        label: format!("Leave out {}", quote_text(name)),
        ..Remedy::ignore_column(&plan.setup, name)
    };
    let keep_remedy =
        Remedy { label: "Use them anyway".into(), ..Remedy::keep_column(&plan.setup, names[0]) };
    let remedies = names.iter().map(build_ignore_remedy).chain([keep_remedy]);
    Some(Warning::new(WarningKind::Leak, message).with_column(names[0]).with_remedies(remedies))
}
