//! Encodes one feature, or the label, from each record of a file, and collects diagnostics.
//!
//! The `fit_transform` methods add new categories to the schema, and the `transform` methods do not.

use super::category_cache::{CategoryCache, CategoryMemoryBudget};
use super::cell_encoder::{
    InternOutcome, convert_to_class, encode_cell, encode_date_part, encode_label, intern_category,
};
use super::null_column::NullColumnPair;
use crate::Result;
use crate::data::{Class, Dictionary, Feature, FeatureKind, MISSING_CATEGORY, Schema, Target};
use crate::input::{
    CellDiagnostic, ColumnFormat, ParsedDateTime, RawRecord, is_missing_category,
    is_missing_number_or_date, is_zero_padded_integer, parse_date, parse_plain_number,
};

/// The state that the parsers of one file share.
#[derive(Default)]
pub struct SharedParserState {
    pub category_budget: CategoryMemoryBudget,
    /// The line number and the column index of `cached_date`.
    cached_date_position: (u64, usize),
    /// The most recently parsed date, so that the parts of one cell need one parse.
    cached_date: Option<ParsedDateTime>,
}

#[derive(Clone, Copy, PartialEq, Default)]
enum ParseMode {
    Number,
    Category,
    DatePart,
    /// A feature of a [`NullColumnPair`], before the column's first value.
    Untyped,
    /// The value is always missing.
    #[default]
    Unused,
}

/// The parser of one feature or of the label. The default one yields only missing values.
#[derive(Default)]
pub struct FeatureParser {
    mode: ParseMode,
    pub column_index: usize,
    format: ColumnFormat,
    cache: CategoryCache,
    /// The cells that did not parse as numbers or dates, and became missing values.
    pub parse_failure: Option<CellDiagnostic>,
    /// The codes such as `007` in a numeric column.
    pub zero_padded_integer: Option<CellDiagnostic>,
    /// The first value of a column that was null in the sample.
    pub first_value: Option<CellDiagnostic>,
    /// The first spelling that was merged with a different, earlier one.
    pub merged_category: Option<CellDiagnostic>,
    /// The cells that became the overflow category.
    pub overflowed_category: Option<CellDiagnostic>,
}

impl FeatureParser {
    pub fn for_feature(
        schema: &Schema,
        feature_index: usize,
        column_index: usize,
        format: ColumnFormat,
    ) -> Self {
        let feature = &schema.features[feature_index];
        let mode = match (feature.kind, NullColumnPair::find(schema, feature_index)) {
            _ if feature.get_date_part().is_some() => ParseMode::DatePart,
            (_, Some(pair)) if !pair.has_categories => ParseMode::Untyped,
            (FeatureKind::Numeric, Some(_)) => ParseMode::Unused,
            (FeatureKind::Numeric, None) => ParseMode::Number,
            (FeatureKind::Nominal, _) => ParseMode::Category,
        };
        Self { mode, column_index, format, ..Self::default() }
    }

    pub fn for_label(column_index: usize, format: ColumnFormat) -> Self {
        Self { mode: ParseMode::Category, column_index, format, ..Self::default() }
    }

    pub fn is_nominal(&self) -> bool {
        self.mode == ParseMode::Category
    }

    pub fn is_date_part(&self) -> bool {
        self.mode == ParseMode::DatePart
    }

    #[inline]
    pub fn fit_transform_value(
        &mut self,
        record: &RawRecord,
        feature: &mut Feature,
        state: &mut SharedParserState,
    ) -> f64 {
        if self.mode == ParseMode::Untyped {
            self.resolve_untyped_mode(record, feature.kind);
        }
        if self.mode == ParseMode::Category {
            let code = self.intern_cell(record, &mut feature.categories, state);
            return code.unwrap_or(MISSING_CATEGORY).into();
        }
        self.parse_number_or_date(record, feature, state)
    }

    #[inline]
    pub fn transform_value(
        &mut self,
        record: &RawRecord,
        feature: &Feature,
        state: &mut SharedParserState,
    ) -> f64 {
        if self.mode == ParseMode::Untyped {
            // The nominal feature has no categories, so only the numeric one can have been learned.
            self.mode = match feature.kind {
                FeatureKind::Numeric => ParseMode::Number,
                FeatureKind::Nominal => ParseMode::Unused,
            };
        }
        if self.mode != ParseMode::Category {
            return self.parse_number_or_date(record, feature, state);
        }
        if let Some(Some(code)) = self.cache.get_code(record, self.column_index) {
            return code.into();
        }
        let code = encode_cell(record.get_cell(self.column_index).trim(), feature, self.format)
            .unwrap_or_default();
        // Unknown categories are not cached, so that they take no memory.
        if (code as usize) < feature.categories.get_names().len() {
            self.cache_code(record, Some(code as u32), state);
        }
        code
    }

    #[inline]
    pub fn fit_transform_label(
        &mut self,
        record: &RawRecord,
        target: &mut Target,
        state: &mut SharedParserState,
    ) -> Result<Option<Class>> {
        if !target.cuts.is_empty() {
            return Ok(self.parse_numeric_label(record, target));
        }
        let Some(code) = self.intern_cell(record, &mut target.classes, state) else {
            return Ok(None);
        };
        convert_to_class(code, target)
            .map(Some)
            .map_err(|error| error.with_line(record.get_line_number()))
    }

    pub fn transform_label(
        &mut self,
        record: &RawRecord,
        target: &Target,
        state: &mut SharedParserState,
    ) -> Option<Class> {
        if let Some(code) = self.cache.get_code(record, self.column_index) {
            return code.map(|code| code as Class);
        }
        let class = encode_label(record.get_cell(self.column_index).trim(), target, self.format)?;
        self.cache_code(record, Some(class.into()), state);
        Some(class)
    }

    fn cache_code(&mut self, record: &RawRecord, code: Option<u32>, state: &mut SharedParserState) {
        self.cache.insert_code(record, self.column_index, code, &mut state.category_budget);
    }

    /// Returns the code of the cell, which is added to `dictionary` if new, or `None` if missing.
    #[inline(always)]
    fn intern_cell(
        &mut self,
        record: &RawRecord,
        dictionary: &mut Dictionary,
        state: &mut SharedParserState,
    ) -> Option<u32> {
        match self.cache.get_code(record, self.column_index) {
            Some(code) => code,
            None => self.intern_uncached_cell(record, dictionary, state),
        }
    }

    #[inline(never)]
    fn intern_uncached_cell(
        &mut self,
        record: &RawRecord,
        dictionary: &mut Dictionary,
        state: &mut SharedParserState,
    ) -> Option<u32> {
        let cell = record.get_cell(self.column_index);
        let (text, line_number) = (cell.trim(), record.get_line_number());
        if is_missing_category(text, dictionary, self.format) {
            self.cache_code(record, None, state);
            return None;
        }
        let has_memory = state.category_budget.has_memory_for(dictionary);
        let (code, outcome) = intern_category(text, dictionary, has_memory);
        match outcome {
            InternOutcome::Found if dictionary.get_name(code) == text => {}
            InternOutcome::Found => {
                CellDiagnostic::record_occurrence(&mut self.merged_category, line_number, text)
            }
            InternOutcome::Added => state.category_budget.track_category(text),
            InternOutcome::Overflowed => {
                CellDiagnostic::record_occurrence(&mut self.overflowed_category, line_number, text);
                return Some(code);
            }
        }
        self.cache_code(record, Some(code), state);
        Some(code)
    }

    #[inline(always)]
    fn parse_number_or_date(
        &mut self,
        record: &RawRecord,
        feature: &Feature,
        state: &mut SharedParserState,
    ) -> f64 {
        match self.mode {
            ParseMode::Number => {
                let bytes = record.get_cell_bytes(self.column_index).trim_ascii();
                match parse_plain_number(bytes, self.format.has_decimal_comma) {
                    Some(number) if !is_zero_padded_integer(bytes) => number,
                    _ if bytes.is_empty() => f64::NAN,
                    _ => self.parse_with_diagnostics(record, feature),
                }
            }
            ParseMode::DatePart => self.parse_date_part(record, feature, state),
            _ => feature.get_missing_value(),
        }
    }

    #[inline(never)]
    fn parse_date_part(
        &mut self,
        record: &RawRecord,
        feature: &Feature,
        state: &mut SharedParserState,
    ) -> f64 {
        let position = (record.get_line_number(), self.column_index);
        if state.cached_date_position != position {
            state.cached_date_position = position;
            state.cached_date =
                parse_date(record.get_cell(self.column_index).trim(), self.format.is_day_first);
        }
        let value = state.cached_date.and_then(|date_time| encode_date_part(date_time, feature));
        value.unwrap_or_else(|| self.parse_with_diagnostics(record, feature))
    }

    /// Parses a number or a date that the fast path did not accept.
    #[inline(never)]
    fn parse_with_diagnostics(&mut self, record: &RawRecord, feature: &Feature) -> f64 {
        let cell = record.get_cell(self.column_index);
        let (text, line_number) = (cell.trim(), record.get_line_number());
        if self.mode == ParseMode::Number && is_zero_padded_integer(text.as_bytes()) {
            CellDiagnostic::record_occurrence(&mut self.zero_padded_integer, line_number, text);
        }
        encode_cell(text, feature, self.format).unwrap_or_else(|| {
            CellDiagnostic::record_occurrence(&mut self.parse_failure, line_number, text);
            feature.get_missing_value()
        })
    }

    fn parse_numeric_label(&mut self, record: &RawRecord, target: &Target) -> Option<Class> {
        let cell = record.get_cell(self.column_index);
        let (text, line_number) = (cell.trim(), record.get_line_number());
        let class = encode_label(text, target, self.format);
        if class.is_none() && !is_missing_number_or_date(text) {
            CellDiagnostic::record_occurrence(&mut self.parse_failure, line_number, text);
        }
        class
    }

    /// Leaves [`ParseMode::Untyped`] if `record` has the first value of the column.
    #[cold]
    fn resolve_untyped_mode(&mut self, record: &RawRecord, kind: FeatureKind) {
        let cell = record.get_cell(self.column_index);
        self.mode = match NullColumnPair::infer_file_kind(cell.trim()) {
            None => return,
            Some(column_kind) if column_kind != kind => ParseMode::Unused,
            Some(FeatureKind::Numeric) => ParseMode::Number,
            Some(FeatureKind::Nominal) => ParseMode::Category,
        };
        if self.mode != ParseMode::Unused {
            self.first_value = Some(CellDiagnostic::new(record.get_line_number(), cell.trim()));
        }
    }
}
