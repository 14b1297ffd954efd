//! The report as one self-contained HTML file. It loads no resources and contains no data rows.

mod document;
mod markup;
mod sections;

pub use document::render_report;
