//! The checks of a file that resumes a saved run.

use super::support::*;
use crate::Result;
use crate::preprocessing::warning::WarningKind;
use crate::preprocessing::{FileSetup, build_preview};

fn build_labeled_table(classes: &[&str]) -> String {
    build_table("x,y", 120, |index| format!("{},{}", index % 7, classes[index % classes.len()]))
}

fn resume_file(first_file: &str, next_file: &str) -> Result<LoadedFile> {
    let LoadedFile { schema, stream, .. } = read_file(first_file);
    let setup = FileSetup { order: Some(stream.get_order()), ..stream.get_resolved_setup() };
    LoadedFile::read(create_source(next_file), &setup, Some(schema))
}

#[test]
fn refuses_renamed_classes() {
    let renamings: [(&[&str], &[&str]); 5] = [
        (&["stay", "go"], &["keep", "leave"]),
        (&["yes", "no"], &["yes", "no", "1", "0"]),
        (&["0", "1"], &["1", "2"]),
        (&["low", "medium", "high"], &["low", "med", "high"]),
        (&["ok", "not ok"], &["ok", "not_ok"]),
    ];
    for (saved, renamed) in renamings {
        let (first_file, next_file) = (build_labeled_table(saved), build_labeled_table(renamed));
        let message = resume_file(&first_file, &next_file).err().unwrap().to_string();
        assert!(saved.iter().chain(renamed).all(|name| message.contains(name)), "{message}");
        let schema = Some(read_file(first_file).schema);
        let preview = build_preview(create_source(next_file), &FileSetup::default(), schema);
        assert!(preview.unwrap().warnings[0].blocking);
    }
}

#[test]
fn warns_of_new_class_null_labels_and_ragged_rows() {
    let first_file = build_labeled_table(&["ok", "jam"]);
    let loaded =
        resume_file(&first_file, &(build_labeled_table(&["ok", "leak", ""]) + "1,2,3\n")).unwrap();
    loaded.assert_warning(WarningKind::NewClass, "added: \"leak\"");
    loaded.assert_warning(WarningKind::Unlabeled, "40 rows");
    loaded.assert_warning(WarningKind::Malformed, "1 row");
    assert!(resume_file(&first_file, &build_labeled_table(&[""])).is_err());
}

#[test]
fn warns_of_dates_before_saved_end() {
    let build_month = |month: usize| {
        build_table("day,y", 28, |index| format!("2024-{month:02}-{:02},{}", index + 1, index % 2))
    };
    let earlier = resume_file(&build_month(5), &build_month(4)).unwrap();
    earlier.assert_warning(WarningKind::Order, "starts before the saved run ended");
    let later = resume_file(&build_month(5), &build_month(6)).unwrap();
    assert!(later.find_warnings(WarningKind::Order).is_empty());
}
