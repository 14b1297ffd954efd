//! The export formats, and the dispatch to their writers.

use super::csv::export_csv;
use super::json::{export_json, parse_json};
use super::rule_document::RuleDocument;
use super::sql::{SqlDialect, export_sql};
use super::text::export_text;
use crate::error::Result;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The format of a rule export.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// Numbered rules as plain text.
    #[default]
    Text,
    /// One row per rule, for a spreadsheet.
    Csv,
    /// Machine-readable rules, which can be loaded for prediction.
    Json,
    /// One CASE expression, which is NULL where the rules abstain.
    Sql,
}

impl RuleDocument {
    /// Returns the rules in `format`, naming only the columns and categories that they use.
    /// `dialect` applies only to SQL.
    pub fn export_rules(&self, format: ExportFormat, dialect: SqlDialect) -> Result<String> {
        match format {
            ExportFormat::Text => Ok(export_text(self)),
            ExportFormat::Csv => export_csv(self),
            ExportFormat::Json => export_json(self),
            ExportFormat::Sql => Ok(export_sql(self, dialect)),
        }
    }

    /// Parses a JSON export. Fails if it is corrupt, truncated or from a newer release.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        parse_json(bytes)
    }
}
