//! Fuzzes a whole file: format, dialect, header, column types and data checks.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| hoeffding_rules_fuzz::check_file(file));
