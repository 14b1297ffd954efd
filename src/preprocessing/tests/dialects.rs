//! Each dialect and notation gives the same result as the canonical file.

use super::support::*;
use crate::input::ByteSource;
use crate::preprocessing::warning::WarningKind;
use std::io::Cursor;

const CANONICAL_CSV: &str =
    "city,price,rooms,sold\nNîmes,1200.5,3,yes\nPau,80,2,no\nNîmes,-0.25,3,no\nPau,7,1,yes\n";

#[track_caller]
fn assert_canonical(file: impl AsRef<[u8]>) {
    let context = String::from_utf8_lossy(file.as_ref());
    let loaded = read_file(&file);
    assert_eq!(loaded.format_content(), read_file(CANONICAL_CSV).format_content(), "{context}");
    assert_eq!(loaded.find_warnings(WarningKind::Malformed), [], "{context}");
}

fn map_lines(map_line: impl Fn(usize, &str) -> String) -> String {
    CANONICAL_CSV.lines().enumerate().map(|(index, line)| map_line(index, line) + "\n").collect()
}

#[test]
fn reads_canonical_file() {
    let loaded = read_file(CANONICAL_CSV);
    assert_eq!(loaded.get_feature_names(), ["city", "price", "rooms"]);
    assert_eq!(loaded.format_column(0), ["Nîmes", "Pau", "Nîmes", "Pau"]);
    assert_eq!(loaded.format_column(1), ["#1200.5", "#80", "#-0.25", "#7"]);
    assert_eq!(loaded.format_labels(), ["yes", "no", "no", "yes"]);
}

#[test]
fn detects_delimiters() {
    for delimiter in [";", "\t", "|"] {
        assert_canonical(CANONICAL_CSV.replace(',', delimiter));
        assert_canonical(format!("sep={delimiter}\n{}", CANONICAL_CSV.replace(',', delimiter)));
    }
}

#[test]
fn ignores_other_delimiters_inside_cells() {
    assert_eq!(
        read_file("tags,y\na|b|c,u\nd|e|f,v\ng;h,u\n").format_column(0),
        ["a|b|c", "d|e|f", "g;h"]
    );
    assert_eq!(read_file("who;y\nLee, A;u\nKay, B;v\n").format_column(0), ["Lee, A", "Kay, B"]);
    assert_eq!(
        read_file("1,5;2,5;u\n3,5;4,5;v\n5,5;6,5;u\n").format_column(1),
        ["#2.5", "#4.5", "#6.5"]
    );
}

#[test]
fn accepts_line_terminators_blank_rows_and_margins() {
    assert_canonical(CANONICAL_CSV.replace('\n', "\r\n"));
    assert_canonical(CANONICAL_CSV.replace('\n', "\r"));
    assert_canonical(CANONICAL_CSV.trim_end());
    assert_canonical(CANONICAL_CSV.replace('\n', "\n\n  \n,,,\n"));
    assert_canonical(CANONICAL_CSV.replace('\n', ",\n"));
    assert_canonical(map_lines(|index, line| {
        format!("{line}{}", if index > 0 { "," } else { "" })
    }));
    assert_canonical(map_lines(|index, line| {
        format!("{line}{}", if index > 0 { "" } else { "," })
    }));
    assert_canonical(map_lines(|_, line| format!("|{}|", line.replace(',', "|"))));
}

#[test]
fn decodes_utf16_and_windows_1252() {
    assert_canonical(format!("\u{FEFF}{CANONICAL_CSV}"));
    assert_canonical(encode_utf16(CANONICAL_CSV, u16::to_le_bytes));
    assert_canonical(encode_utf16(CANONICAL_CSV, u16::to_be_bytes));
    assert_canonical(encoding_rs::WINDOWS_1252.encode(CANONICAL_CSV).0);
}

#[test]
fn decodes_windows_1252_after_sample() {
    let mut file =
        build_table("x,y", 21_000, |row_index| format!("plain,{}", row_index % 2)).into_bytes();
    file.extend(b"caf\xE9 \x80,1\n");
    assert_eq!(read_file(file).format_column(0)[21_000], "café €");
}

#[test]
fn parses_quoted_and_padded_cells() {
    assert_canonical(map_lines(|_, line| format!("\"{}\"", line.replace(',', "\",\""))));
    assert_canonical(map_lines(|_, line| format!(" \"{}\" ", line.replace(',', "\" , \""))));
    assert_canonical(map_lines(|_, line| format!(" {} ", line.replace(',', " , "))));
    let loaded = read_file(
        "x,y\n\"a,b\",u\n\"say \"\"hi\"\"\",v\n\"c\r\nd\",u\n5\" nail,v\n\"Big\" Joe,u\n",
    );
    assert_eq!(loaded.format_column(0), ["a,b", "say \"hi\"", "c\r\nd", "5\" nail", "\"Big\" Joe"]);
}

#[test]
fn skips_titles_comments_and_units() {
    for preamble in [
        "Sales\n\n",
        "Sales, by city\n",
        "Sales,,,\n,,,\n",
        "# made on Monday\n# by a, b, c, d\n",
        "Exported,2024-01-01\nRows,4\n",
        "Place,,Home,\n",
        "Sales, by city, in euros, final\n\n",
        "Sales, May, 2024, final\n",
        "# he wrote, \"draft\n",
        "one\ntwo\nthree\nfour\nfive\nsix\nseven\n",
    ] {
        assert_canonical(format!("{preamble}{CANONICAL_CSV}"));
    }
    assert_canonical(CANONICAL_CSV.replacen('\n', "\n,EUR,count,\n", 1));
    read_file(format!("Sales\n\n{CANONICAL_CSV}")).assert_warning(WarningKind::Header, "line 1");
}

#[test]
fn detects_missing_header() {
    let headerless = read_file(CANONICAL_CSV.split_once('\n').unwrap().1);
    assert_eq!(headerless.get_feature_names(), ["column 1", "column 2", "column 3"]);
    assert_eq!(headerless.format_columns(), read_file(CANONICAL_CSV).format_columns());
    assert_eq!(
        read_file("red,big,yes\nblue,big,no\nred,small,no\nblue,small,yes\n").block.len(),
        4
    );
    assert_eq!(read_file("1,2,0\n3,4,1\n5,6,0\n").block.len(), 3);
}

#[test]
fn detects_headers_that_resemble_data_or_comments() {
    assert_eq!(read_file("0,1,label\n5.5,2,a\n3,4,b\n8,1,a\n").get_feature_names(), ["0", "1"]);
    assert_eq!(
        read_file("2019,2020,label\n5,2,a\n3,9,b\n8,1,a\n").get_feature_names(),
        ["2019", "2020"]
    );
    assert_eq!(read_file("#,size,label\n5,2,a\n3,9,b\n8,1,a\n").get_feature_names(), ["#", "size"]);
    assert_eq!(
        read_file("# of cars,size,label\n5,2,a\n3,9,b\n").get_feature_names(),
        ["# of cars", "size"]
    );
    assert_eq!(read_file("colour,y\nred,y\nblue,n\nred,n\n").get_feature_names(), ["colour"]);
    assert_eq!(read_file("a,a,y\nr,s,w\nk,l,v\nk,l,u\n").get_feature_names(), ["a", "a (2)"]);
}

#[test]
fn excludes_row_names_of_r_and_pandas() {
    assert_canonical(map_lines(|index, line| match index {
        0 => format!("{line},"),
        _ => format!("{index},{line},"),
    }));
    assert_canonical(map_lines(|index, line| {
        if index == 0 { line.into() } else { format!("\"{index}\",{line}") }
    }));
    assert_canonical(map_lines(
        |index, line| if index == 0 { line.into() } else { format!("r{index},{line}") },
    ));
    assert_canonical(map_lines(|index, line| match index {
        0 => format!(",{line}"),
        _ => format!("{},{line}", index * 7),
    }));
}

#[test]
fn parses_formatted_numbers() {
    assert_canonical(CANONICAL_CSV.replace(',', ";").replace('.', ","));
    assert_canonical(CANONICAL_CSV.replace("1200.5", "\"$1,200.50\"").replace("-0.25", "-25%"));
    assert_canonical(CANONICAL_CSV.replace("1200.5", "1.2005e3").replace("-0.25", "(0.25)"));
    assert_canonical(
        CANONICAL_CSV.replace("1200.5", "\"1.200,5 €\"").replace("-0.25", "\"−0,25\""),
    );
    assert_canonical(CANONICAL_CSV.replace("1200.5", "1\u{A0}200.5").replace("80", "８０"));
    assert_canonical(CANONICAL_CSV.replace("1200.5", "1'200.5").replace(",3,", ",+3.0,"));
    assert_eq!(
        read_file(build_single_column(&["12,34,567", "1e-3", "1.1%"])).format_column(0),
        ["#1234567", "#0.001", "#0.011"]
    );
}

#[test]
fn parses_trailing_sign() {
    assert_canonical(CANONICAL_CSV.replace("-0.25", "0.25-"));
}

#[test]
fn infers_digit_grouping_from_smaller_numbers() {
    for separator in [",", "."] {
        let file = "x;y\n2_143;a\n29;b\n1_506;a\n447;b\n10_635;a\n".replace('_', separator);
        assert_eq!(read_file(file).format_column(0), ["#2143", "#29", "#1506", "#447", "#10635"]);
    }
    assert_eq!(
        read_file("x;y\n2,143;a\n1,506;b\n3,000;a\n").format_column(0),
        ["#2.143", "#1.506", "#3"]
    );
}

#[test]
fn infers_decimal_separator_per_column() {
    let loaded = read_file("a;b;y\n1,234;1,234;u\n0,5;2.5;v\n1.000;1.000;u\n");
    assert_eq!(loaded.format_column(0), ["#1.234", "#0.5", "#1000"]);
    assert_eq!(loaded.format_column(1), ["#1234", "#2.5", "#1"]);
}

#[test]
fn recognizes_missing_values() {
    let markers = ["", " ", "?", "NA", "N/A", "NaN", "NULL", "#N/A"];
    for (value, expected_text) in [("0", "#0"), ("None", "None")] {
        let column = read_file(build_single_column(&[&[value][..], &markers, &[value]].concat()))
            .format_column(0);
        assert_eq!(column, [&[expected_text][..], &[""; 8], &[expected_text]].concat());
    }
    assert_eq!(
        read_file(build_single_column(&["FR", "NA", "", "ZA", "N/A"])).format_column(0),
        ["FR", "NA", "", "ZA", ""]
    );
}

#[test]
fn merges_equivalent_spellings() {
    let loaded = read_file("x,y\nYes,1\nyes.,1.0\nYES ,0.0\nno,0\né b,1\ne\u{301}\u{A0}b,0\n");
    assert_eq!(loaded.format_column(0), ["Yes", "Yes", "Yes", "no", "é b", "é b"]);
    assert_eq!(loaded.format_labels(), ["1", "1", "0.0", "0.0", "1", "0.0"]);
    assert_eq!(loaded.find_warned_columns(WarningKind::Merged), ["x", "y"]);
}

#[test]
fn reads_dense_and_sparse_arff() {
    let header = "% Homes\n@RELATION 'a b'\n\n@attribute city {Nîmes, 'Pau'} % where\n\
        @Attribute \"price\" REAL\n@attribute\trooms\tinteger\n@attribute 'sold'{yes,no}\n@data\n";
    assert_canonical(format!(
        "{header}Nîmes,1200.5,3,yes,\n% gap\n'Pau', 80, 2, no % late\nNîmes -0.25 3 no\nPau,7,1,yes,{{2}}"
    ));
    assert_canonical(format!(
        "{header}{{1 1200.5, 2 3}}\n{{0 'Pau',1 80,2 2,3 no}}\n{{1 -0.25,2 3,3 no}}\n{{0 Pau,1 7,2 1}}"
    ));
    let sparse = read_file(format!("{header}{{}}\n{{1 ?}}\n{{9 1}}\n{{0 'it\\'s'}}"));
    assert_eq!(sparse.format_column(0), ["Nîmes", "Nîmes", "it's"]);
    assert_eq!(sparse.format_column(1), ["#0", "", "#0"]);
    sparse.assert_warning(WarningKind::Malformed, "line 11");
}

#[test]
fn keeps_declared_arff_types() {
    let loaded = read_file(
        "@relation r\n@attribute code {1,2}\n@attribute day date \"dd/MM/yyyy\"\n\
         @attribute y {a,b}\n@data\n1,\"01/02/2024\",a\n2,\"03/04/2024\",b\n",
    );
    assert_eq!(loaded.format_column(0), ["1", "2"]);
    assert_eq!(loaded.format_column(2), ["February", "April"]);
}

#[test]
fn reads_gzip_and_pipes() {
    assert_canonical(encode_gzip(CANONICAL_CSV));
    assert_canonical(
        [encode_gzip(&CANONICAL_CSV[..30]), encode_gzip(&CANONICAL_CSV[30..])].concat(),
    );
    // The file is longer than the spooled head. The long run makes it sorted, so it is read twice.
    for run_length in [1, 20_500] {
        let file = build_table("x,pad,y", 41_000, |row_index| {
            format!(
                "{},{},{}",
                hash_index(row_index, 0, 99),
                "p".repeat(70),
                row_index / run_length % 2
            )
        });
        let pipe = ByteSource::from_pipe(Cursor::new(file.clone()));
        let (piped, direct) =
            (LoadedFile::read(pipe, &parse_setup("{}"), None).unwrap(), read_file(file));
        assert_eq!(piped.block.len(), 41_000);
        assert!(piped.block.columns == direct.block.columns);
        assert_eq!(piped.stream.get_order(), direct.stream.get_order());
    }
}
