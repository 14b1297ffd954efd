//! The checks that the fuzz targets share.

use hoeffding_rules::fuzzing::{
    Block, ByteSource, FeatureKind, FileSetup, FileStream, RowStream, build_preview,
};
use std::io::Cursor;

/// Previews and reads `file`. An error is acceptable, but every row that is read must be valid.
pub fn check_file(file: &[u8]) {
    let create_source = || ByteSource::new(Cursor::new(file.to_vec())).unwrap();
    let Ok(preview) = build_preview(create_source(), &FileSetup::default(), None) else { return };
    let setup = FileSetup { target: preview.target, day_first: Some(true), ..FileSetup::default() };
    let Ok((mut schema, mut stream)) = FileStream::open(create_source(), &setup, None) else {
        return;
    };
    let mut block = Block::new(schema.features.len());
    // The rows before an error must be valid too.
    let _ = stream.read_rows(&mut schema, &mut block, usize::MAX);
    for (feature, column) in schema.features.iter().zip(&block.columns) {
        assert_eq!(column.len(), block.len());
        assert!(column.iter().all(|&value| match feature.kind {
            FeatureKind::Numeric => !value.is_infinite(),
            FeatureKind::Nominal => value < feature.categories.get_names().len() as f64,
        }));
    }
    let class_count = schema.get_class_names().len();
    assert!(block.labels.iter().flatten().all(|&class| usize::from(class) < class_count));
    stream.collect_warnings(&schema);
}
