//! Rule exports as text, CSV, JSON or SQL. No export contains a row of the data.

mod csv;
mod format;
mod json;
mod rule_document;
mod sql;
mod text;

pub use format::ExportFormat;
pub use rule_document::RuleDocument;
pub use sql::SqlDialect;

#[cfg(test)]
mod tests;
