//! Parses formatted numbers: `1e-3`, `12%`, `$1,200.50`, `1.200,50 €`, `(30)`.

use crate::data::convert_full_width;

/// The maximum length of the integer fast path. Eight digits cannot overflow a `u32`.
const MAX_FAST_PATH_DIGITS: usize = 8;

/// The maximum length of a formatted number, without its sign and unit.
const MAX_TOKEN_BYTES: usize = 64;

/// Appended to the digits of a percentage, because dividing by 100 would round twice.
const PERCENT_EXPONENT: &[u8] = b"e-2";

const UNIT_SYMBOLS: &str = "$€£¥₹₩₽₺%";

/// Parses a finite number. As in a spreadsheet, `12%` is 0.12.
///
/// `has_decimal_comma` matters only if both notations are valid, as for `1,234` and `1.234`.
pub fn parse_number(text: &str, has_decimal_comma: bool) -> Option<f64> {
    parse_plain_number(text.as_bytes(), has_decimal_comma).or_else(|| {
        let token = NumberToken::from_text(text)?;
        token.parse_value(has_decimal_comma).or_else(|| token.parse_value(!has_decimal_comma))
    })
}

/// Parses an unformatted number without decoding `bytes`. After `None`, try [`parse_number`].
#[inline]
pub fn parse_plain_number(bytes: &[u8], has_decimal_comma: bool) -> Option<f64> {
    if let [digit @ b'0'..=b'9'] = bytes {
        return Some(f64::from(digit - b'0'));
    }
    if (1..=MAX_FAST_PATH_DIGITS).contains(&bytes.len()) {
        let push_digit = |integer: u32, byte: &u8| {
            byte.is_ascii_digit().then(|| integer * 10 + u32::from(byte - b'0'))
        };
        if let Some(integer) = bytes.iter().try_fold(0, push_digit) {
            return Some(f64::from(integer));
        }
    }
    if has_decimal_comma {
        return None;
    }
    fast_float2::parse(bytes).ok().filter(|number: &f64| number.is_finite())
}

/// Returns whether `bytes` are an integer with a leading zero, such as `007`.
#[inline]
pub fn is_zero_padded_integer(bytes: &[u8]) -> bool {
    matches!(bytes, [b'0', rest @ ..] if !rest.is_empty() && rest.iter().all(u8::is_ascii_digit))
}

/// The decimal separator that one number implies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DecimalSeparator {
    Point,
    Comma,
    /// Both notations are valid, and give different values.
    Ambiguous,
}

/// Returns the separator that `text` implies, or `None` if its value does not depend on one.
pub fn detect_decimal_separator(text: &str) -> Option<DecimalSeparator> {
    let token = NumberToken::from_text(text).filter(|_| text.contains(['.', ',']))?;
    match (token.parse_value(false), token.parse_value(true)) {
        (Some(_), None) => Some(DecimalSeparator::Point),
        (None, Some(_)) => Some(DecimalSeparator::Comma),
        (with_point, with_comma) => {
            (with_point != with_comma).then_some(DecimalSeparator::Ambiguous)
        }
    }
}

/// The digits and separators of a number in ASCII, without its sign and unit.
struct NumberToken {
    bytes: [u8; MAX_TOKEN_BYTES],
    length: usize,
    is_negative: bool,
    is_percentage: bool,
}

impl NumberToken {
    fn from_text(text: &str) -> Option<Self> {
        let is_unit =
            |character: char| UNIT_SYMBOLS.contains(character) || character.is_whitespace();
        let is_minus = |character: char| matches!(character, '-' | '−' | '－');
        let text = text.trim();
        // Accounting systems write a negative number in parentheses, or with the sign last.
        let parenthesized = text.strip_circumfix('(', ')');
        let text = parenthesized.unwrap_or(text);
        let is_percentage = text.contains('%');
        let text = text.strip_prefix("R$").unwrap_or(text).trim_matches(is_unit);
        let negated = text.strip_prefix(is_minus).or(text.strip_suffix(is_minus));
        let text = negated.or(text.strip_prefix('+')).unwrap_or(text).trim_start_matches(is_unit);
        let is_negative = parenthesized.is_some() || negated.is_some();

        let mut token = Self { bytes: [0; MAX_TOKEN_BYTES], length: 0, is_negative, is_percentage };
        for character in text.chars() {
            *token.bytes.get_mut(token.length)? = match character {
                '0'..='9' | '.' | ',' => character as u8,
                'e' | 'E' | '+' | '-' if token.length > 0 => character as u8,
                '０'..='９' | '．' => convert_full_width(character) as u8,
                ' ' | '\u{A0}' | '\u{202F}' | '\u{2009}' | '\'' | '’' => b' ',
                _ => return None,
            };
            token.length += 1;
        }
        Some(token)
    }

    fn parse_value(&self, has_decimal_comma: bool) -> Option<f64> {
        let (decimal_separator, group_separator) =
            if has_decimal_comma { (b',', b'.') } else { (b'.', b',') };
        let is_group_separator = |byte: &u8| *byte == group_separator || *byte == b' ';
        let is_integer_byte = |byte: &&u8| byte.is_ascii_digit() || is_group_separator(byte);
        let bytes = &self.bytes[..self.length];
        let (integer, fraction) = bytes.split_at(bytes.iter().take_while(is_integer_byte).count());
        let is_grouped = integer.iter().any(is_group_separator);
        if fraction.iter().any(is_group_separator)
            || (is_grouped && !has_valid_digit_grouping(integer, is_group_separator))
        {
            return None;
        }

        let mut buffer = [0; MAX_TOKEN_BYTES + PERCENT_EXPONENT.len()];
        let mut length = 0;
        for &byte in bytes.iter().filter(|byte| !is_group_separator(byte)) {
            buffer[length] = if byte == decimal_separator { b'.' } else { byte };
            length += 1;
        }
        if self.is_percentage {
            buffer[length..][..PERCENT_EXPONENT.len()].copy_from_slice(PERCENT_EXPONENT);
            length += PERCENT_EXPONENT.len();
        }
        let magnitude: f64 = fast_float2::parse(&buffer[..length]).ok()?;
        magnitude.is_finite().then_some(if self.is_negative { -magnitude } else { magnitude })
    }
}

/// Returns whether `integer` has groups of three digits, or Indian groups as in `12,34,567`.
fn has_valid_digit_grouping(integer: &[u8], is_group_separator: impl Fn(&u8) -> bool) -> bool {
    let mut groups = integer.split(is_group_separator);
    let middle_lengths = if integer.contains(&b',') { 2..=3 } else { 3..=3 };
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && first[0] != b'0')
        && groups.next_back().is_some_and(|last| last.len() == 3)
        && groups.all(|group| middle_lengths.contains(&group.len()))
}
