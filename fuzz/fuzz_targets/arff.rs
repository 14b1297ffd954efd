//! Fuzzes a whole ARFF file, and the rows below a valid header.
#![no_main]

const HEADER: &[u8] =
    b"@relation r\n@attribute a real\n@attribute b date\n@attribute c {u,'v w'}\n@data\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hoeffding_rules_fuzz::check_file(&[b"@relation r\n", bytes].concat());
    hoeffding_rules_fuzz::check_file(&[HEADER, bytes].concat());
});
