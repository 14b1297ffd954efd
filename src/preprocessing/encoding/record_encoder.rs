//! Encodes the records of a file as rows of a schema.

use super::feature_parser::{FeatureParser, SharedParserState};
use crate::Result;
use crate::data::{Block, Class, Schema};
use crate::input::{ColumnProfile, RawRecord, TableReader};

/// The parsers of one file.
pub struct RecordEncoder {
    /// One for each feature of the schema.
    pub feature_parsers: Vec<FeatureParser>,
    /// `None` if the schema has no label, or the file lacks its column.
    pub label_parser: Option<FeatureParser>,
    state: SharedParserState,
}

impl RecordEncoder {
    /// Matches the features and the label of `schema` to the columns of `table`, by name.
    ///
    /// A feature whose index `is_required` rejects is always missing, and needs no column.
    pub fn new(
        table: &TableReader,
        profiles: &[ColumnProfile],
        schema: &Schema,
        is_required: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let mut feature_parsers = Vec::new();
        for (feature_index, feature) in schema.features.iter().enumerate() {
            feature_parsers.push(if is_required(feature_index) {
                let column_index = table.require_column_index(feature.get_column_name())?;
                let format = profiles[column_index].format;
                FeatureParser::for_feature(schema, feature_index, column_index, format)
            } else {
                FeatureParser::default()
            });
        }
        let label_index =
            schema.target.as_ref().and_then(|target| table.find_column_index(&target.column));
        let label_parser =
            label_index.map(|index| FeatureParser::for_label(index, profiles[index].format));

        // Saved categories count against the budget, except for each feature's missing category.
        let mut state = SharedParserState::default();
        let categories = schema
            .features
            .iter()
            .flat_map(|feature| feature.categories.get_names().iter().skip(1));
        for name in categories.chain(schema.get_class_names()) {
            state.category_budget.track_category(name);
        }
        Ok(Self { feature_parsers, label_parser, state })
    }

    /// Appends `record` to `block`, adds its new categories and class to `schema`, and returns its
    /// class. After an error, `block` is unchanged.
    #[inline]
    pub fn fit_transform_record(
        &mut self,
        record: &RawRecord,
        schema: &mut Schema,
        block: &mut Block,
    ) -> Result<Option<Class>> {
        let label = match (&mut self.label_parser, &mut schema.target) {
            (Some(parser), Some(target)) => {
                parser.fit_transform_label(record, target, &mut self.state)?
            }
            _ => None,
        };
        block.labels.push(label);
        let features = schema.features.iter_mut().zip(&mut block.columns);
        for (parser, (feature, column)) in self.feature_parsers.iter_mut().zip(features) {
            column.push(parser.fit_transform_value(record, feature, &mut self.state));
        }
        Ok(label)
    }

    /// Replaces `row` with the values of `record`, and returns its class if `schema` has it.
    pub fn transform_record(
        &mut self,
        record: &RawRecord,
        schema: &Schema,
        row: &mut Vec<f64>,
    ) -> Option<Class> {
        row.clear();
        let parsers = self.feature_parsers.iter_mut().zip(&schema.features);
        row.extend(
            parsers
                .map(|(parser, feature)| parser.transform_value(record, feature, &mut self.state)),
        );
        self.label_parser.as_mut()?.transform_label(
            record,
            schema.target.as_ref()?,
            &mut self.state,
        )
    }
}
