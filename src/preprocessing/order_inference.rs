//! Decides from the setup and the dates whether a file is in time order, and explains the decision.

use super::column_info::ColumnRole;
use super::file_setup::Order;
use super::plan::PreprocessingPlan;
use super::record_sorter::SortOrder;
use super::remedy::Remedy;
use super::row_order::RowOrder;
use super::time_column::{TimeColumn, is_attribute_date_name};
use super::time_trend::{TimeSample, Trend};
use super::warning::{Warning, WarningKind};
use crate::error::{Result, format_error};
use crate::formatting::quote_text;

/// Unordered dates in the head are not the local disorder of a log if their interquartile range
/// exceeds this, so the rest of the file need not be scanned.
const MAX_LOCAL_DISORDER_SECONDS: f64 = 90.0 * 86_400.0;

/// The start and the end of a file's period omit this fraction of its times, which can be typos.
const OUTLIER_FRACTION: f64 = 0.005;

/// Sets the row order of `plan`, whose label has been scanned. A resumed file has the time column
/// of its setup, or none.
pub fn infer_row_order(plan: &mut PreprocessingPlan) -> Result<()> {
    let is_resumed = plan.saved_class_count.is_some();
    plan.row_order = RowOrder::new(plan.setup.order.unwrap_or(Order::None));
    if plan.setup.order == Some(Order::None) {
        return Ok(());
    }
    match plan.setup.time.clone() {
        Some(name) => apply_time_column(plan, &name, is_resumed),
        None if is_resumed || (plan.is_sorted_by_label() && plan.setup.order.is_none()) => Ok(()),
        None => detect_time_column(plan),
    }
}

fn build_time_column(plan: &PreprocessingPlan, column_index: usize) -> Option<TimeColumn> {
    let profile = &plan.profiles[column_index];
    TimeColumn::new(column_index, plan.column_types[column_index].or(profile.column_type), profile)
}

/// Orders the rows by the column `name`.
fn apply_time_column(plan: &mut PreprocessingPlan, name: &str, is_resumed: bool) -> Result<()> {
    let column_index = plan.table.require_column_index(name)?;
    let Some(column) = build_time_column(plan, column_index) else {
        let error = format_error!(
            InvalidArgument,
            "The time column {} has neither dates nor numbers, so it cannot order the rows.",
            quote_text(name)
        );
        return Err(error.with_column(name));
    };
    let (mut latest_time, mut is_sorted) = (f64::NEG_INFINITY, true);
    let samples = TimeSample::scan_table(&mut plan.table, &[column], |record| {
        if is_sorted && let Some(time) = column.parse_time(record) {
            is_sorted = time >= latest_time;
            latest_time = time;
        }
    })?;
    let sample = &samples[0];
    let trend = sample.find_trend().map(|(trend, _)| trend);
    let is_reversed = trend == Some(Trend::Falling);
    // A resumed log keeps its local disorder, as it would have in the first file.
    let sort_order = match trend {
        _ if is_sorted => None,
        Some(Trend::Rising) if is_resumed && sample.is_informative() => None,
        _ => Some(SortOrder { time_column: Some(column), is_reversed }),
    };
    set_time_order(plan, column, sample, sort_order);

    let quoted_name = quote_text(plan.get_column_name(column_index));
    let mut message = match sort_order {
        Some(_) => format!("The rows are sorted by {quoted_name}, and learned oldest first."),
        None => format!("The rows are in the order of {quoted_name}, and are learned in it."),
    };
    if sort_order.is_some() && sample.has_nulls() {
        message += " A row without a time has that of the row above it.";
    }
    if !is_resumed || sort_order.is_some() {
        let remedy = (!is_resumed).then(|| Remedy::set_order(Order::None));
        add_order_warning(plan, column_index, message, remedy);
    }
    if is_resumed && let Some(previous_end_time) = plan.setup.previous_end_time {
        if sample.compute_quantile(OUTLIER_FRACTION).is_some_and(|time| time < previous_end_time) {
            let message = format!(
                "By {quoted_name}, this file starts before the saved run ended. \
                 Its rows are still learned as the newest."
            );
            add_order_warning(plan, column_index, message, None);
        }
        plan.row_order.end_time = plan.row_order.end_time.map(|time| time.max(previous_end_time));
    }
    Ok(())
}

/// Selects the date column that is closest to sorted in the whole file, if any is close.
fn detect_time_column(plan: &mut PreprocessingPlan) -> Result<()> {
    let non_label_indices =
        (0..plan.roles.len()).filter(|&index| plan.roles[index] != ColumnRole::Target);
    let (attribute_columns, date_columns): (Vec<_>, Vec<_>) = non_label_indices
        .filter_map(|index| build_time_column(plan, index))
        .filter(|column| column.has_dates(plan.get_column_name(column.column_index), &plan.sample))
        .partition(|column| is_attribute_date_name(plan.get_column_name(column.column_index)));
    let ordered_columns =
        sample_candidates(plan, &date_columns)?.into_iter().filter_map(|(column, sample)| {
            let (trend, displaced_fraction) = sample.find_trend()?;
            sample.is_informative().then_some((displaced_fraction, trend, column, sample))
        });
    let is_requested = plan.setup.order.is_some();
    if let Some((_, trend, column, sample)) = ordered_columns.min_by(|a, b| a.0.total_cmp(&b.0)) {
        let is_reversed = trend == Trend::Falling;
        let sort_order = is_reversed.then_some(SortOrder { time_column: None, is_reversed });
        set_time_order(plan, column, &sample, sort_order);
        let name = quote_text(plan.get_column_name(column.column_index));
        let message = match trend {
            Trend::Rising if is_requested => return Ok(()),
            Trend::Rising => format!(
                "The dates in {name} rise through the file, so the rows are learned in time order."
            ),
            Trend::Falling => format!(
                "The dates in {name} fall through the file, \
                 so the rows are learned in time order, from the last to the first."
            ),
        };
        add_order_warning(plan, column.column_index, message, Some(Remedy::set_order(Order::None)));
    } else if !is_requested && let Some(column) = date_columns.first().or(attribute_columns.first())
    {
        let name = plan.get_column_name(column.column_index);
        let (finding, remedy) = match date_columns.is_empty() {
            true => ("are not the times of events", Remedy::set_order(Order::Time)),
            false => ("do not rise or fall through the file", Remedy::set_time_column(name)),
        };
        let message = format!(
            "The dates in {} {finding}, so the rows are treated as a table without time order.",
            quote_text(name)
        );
        add_order_warning(plan, column.column_index, message, Some(remedy));
    }
    Ok(())
}

/// Returns those of `columns` that can be ordered, with their times. The whole file is scanned
/// only if its head does not decide.
fn sample_candidates(
    plan: &mut PreprocessingPlan,
    columns: &[TimeColumn],
) -> Result<Vec<(TimeColumn, TimeSample)>> {
    let mut candidates = Vec::new();
    for &column in columns {
        let times = plan.sample.records.iter().map(|record| column.parse_time(record));
        let head = TimeSample::new(times);
        let trend = head.find_trend().map(|(trend, _)| trend);
        // The setup already states the order, so a long pipe need not be spooled to confirm it.
        if plan.setup.order.is_some() && trend == Some(Trend::Rising) && head.is_informative() {
            return Ok(vec![(column, head)]);
        }
        let quartiles = head.compute_quantile(0.25).zip(head.compute_quantile(0.75));
        let has_wide_range = column.is_in_seconds()
            && quartiles.is_some_and(|(lower, upper)| upper - lower > MAX_LOCAL_DISORDER_SECONDS);
        if trend.is_some() || !has_wide_range {
            candidates.push((column, head));
        }
    }
    if candidates.is_empty() || (plan.sample.has_reached_end && !plan.is_sample_extended()) {
        return Ok(candidates);
    }
    let columns: Vec<TimeColumn> = candidates.into_iter().map(|(column, _)| column).collect();
    let samples = TimeSample::scan_table(&mut plan.table, &columns, |_| {})?;
    Ok(columns.into_iter().zip(samples).collect())
}

fn set_time_order(
    plan: &mut PreprocessingPlan,
    column: TimeColumn,
    sample: &TimeSample,
    sort_order: Option<SortOrder>,
) {
    plan.row_order = RowOrder {
        order: Order::Time,
        time_column_index: Some(column.column_index),
        sort_order,
        end_time: sample.compute_quantile(1.0 - OUTLIER_FRACTION),
    };
}

fn add_order_warning(
    plan: &mut PreprocessingPlan,
    column_index: usize,
    message: String,
    remedy: Option<Remedy>,
) {
    let warning =
        Warning::new(WarningKind::Order, message).with_column(plan.get_column_name(column_index));
    plan.warnings.push(warning.with_remedies(remedy));
}
