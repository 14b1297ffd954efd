//! Recognizes the text of a cell that identifies a person or an object.

use super::identifier_names::contains_word;
use std::net::IpAddr;
use std::ops::RangeInclusive;

/// Common given names of several languages. A column of people has many of them.
const GIVEN_NAMES: &str = "james john robert michael william david richard joseph thomas charles \
    christopher daniel matthew anthony mark steven paul andrew joshua kevin brian george edward \
    jason ryan eric peter jack oliver harry liam noah henry samuel alex tom ben bob frank mary \
    patricia jennifer linda elizabeth barbara susan jessica sarah karen lisa nancy emily michelle \
    amanda melissa laura amy emma olivia sophia alice anna jane julia rachel hannah grace carol \
    hans klaus stefan andreas jan lukas markus wolfgang petra sabine ursula jean pierre louis \
    nicolas marie sophie camille jose josé juan carlos luis miguel pedro antonio manuel javier \
    joao joão paulo lucas maria maría ana carmen lucia sofia elena marco giuseppe giovanni luca \
    francesca giulia ivan olga piotr mohammed muhammad ahmed ali omar fatima raj amit rahul priya \
    wei li chen yuki mr mrs ms miss dr";

/// The number of words of a full name.
const NAME_WORD_COUNTS: RangeInclusive<usize> = 2..=5;

/// The lowercase words of a full name.
const NAME_PARTICLES: &str = "de da do dos das del la le van von der den di bin al e y";

/// The number of digits of a phone number, with or without its country and area codes.
const PHONE_DIGIT_COUNTS: RangeInclusive<usize> = 7..=15;

/// Without a column name as evidence, a phone number needs this many digits, and a plus sign or
/// `MIN_PHONE_GROUPS` groups.
const MIN_UNNAMED_PHONE_DIGITS: usize = 9;
const MIN_PHONE_GROUPS: usize = 3;

/// Postcodes, diagnoses and flight numbers are shorter than a serial number, or have fewer digits.
const MIN_SERIAL_LENGTH: usize = 6;
const MIN_SERIAL_DIGITS: usize = 5;

pub fn is_email_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(user, domain)| {
        !user.is_empty() && domain.contains('.') && !domain.contains(' ')
    })
}

/// Returns whether `text` has the digits of a phone number, and only its punctuation.
pub fn has_phone_digits(text: &str) -> bool {
    PHONE_DIGIT_COUNTS.contains(&count_digits(text))
        // A single point is a decimal point.
        && text.matches('.').count() != 1
        && text
            .chars()
            .all(|character| character.is_ascii_digit() || "+-()./ x".contains(character))
}

/// Returns whether `text` is a phone number by its punctuation, whatever its column's name.
pub fn is_formatted_phone_number(text: &str) -> bool {
    let group_count = text.split(['-', ' ', '(', ')']).filter(|group| !group.is_empty()).count();
    // Groups of three after the first are the thousands of an amount.
    let is_amount = text.split(' ').skip(1).all(|group| group.len() == 3) && !text.contains('-');
    has_phone_digits(text)
        && count_digits(text) >= MIN_UNNAMED_PHONE_DIGITS
        && !text.contains(['.', '/'])
        && (text.starts_with('+') || (group_count >= MIN_PHONE_GROUPS && !is_amount))
}

/// Returns whether `text` is a few capitalized words, as the name of a person or a town is.
pub fn has_full_name_form(text: &str) -> bool {
    let is_name_word = |word: &str| {
        (word.starts_with(char::is_uppercase) || contains_word(NAME_PARTICLES, word))
            && word.chars().all(|letter| letter.is_alphabetic() || "-'’.,".contains(letter))
    };
    NAME_WORD_COUNTS.contains(&text.split_whitespace().count())
        && text.split_whitespace().all(is_name_word)
}

/// Returns whether `text` is a full name with a common given name, first or after a comma.
pub fn has_common_given_name(text: &str) -> bool {
    let given_names = text.split_once(',').map_or(text, |(_, given_names)| given_names);
    let first_word = given_names.split_whitespace().next().unwrap_or_default();
    has_full_name_form(text)
        && contains_word(GIVEN_NAMES, &first_word.trim_end_matches('.').to_lowercase())
}

/// Returns whether `text` is one word with a digit, such as `17` or `D-042`.
pub fn is_code(text: &str) -> bool {
    count_digits(text) > 0
        && text.chars().all(|character| character.is_alphanumeric() || "-_:#".contains(character))
}

/// Returns whether `text` is a long code such as `SN-204817` or a UUID, or an IP address.
pub fn is_serial_number(text: &str) -> bool {
    // `2024-W05` is a period.
    let starts_with_year = text.split_once(['-', '_', 'W', 'Q', 'M']).is_some_and(|(prefix, _)| {
        prefix.len() == 4 && (prefix.starts_with("19") || prefix.starts_with("20"))
    });
    let is_long_code = is_code(text)
        && text.len() >= MIN_SERIAL_LENGTH
        && count_digits(text) >= MIN_SERIAL_DIGITS
        && text.contains(char::is_alphabetic);
    (is_long_code && !starts_with_year) || text.parse::<IpAddr>().is_ok()
}

fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}
