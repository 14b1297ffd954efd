//! Text layout from character counts, without font metrics.

/// An overestimate of the mean character width, as a fraction of the font size.
const CHARACTER_WIDTH_EM: f64 = 0.56;

/// Returns the approximate width of `text` in pixels.
pub fn estimate_width(text: &str, font_size: i32) -> i32 {
    (text.chars().count() as f64 * CHARACTER_WIDTH_EM * f64::from(font_size)) as i32
}

/// Returns the approximate number of characters that fit in `width` pixels.
pub fn estimate_character_capacity(width: i32, font_size: i32) -> usize {
    (f64::from(width) / (CHARACTER_WIDTH_EM * f64::from(font_size))) as usize
}

/// Returns `text`, truncated with an ellipsis if it has more than `max_length` characters.
pub fn truncate_label(text: &str, max_length: usize) -> String {
    if text.chars().count() <= max_length {
        return text.into();
    }
    text.chars().take(max_length.saturating_sub(1)).chain(['…']).collect()
}

/// Breaks `text` at whitespace into lines of at most `max_length` characters.
pub fn wrap_text(text: &str, max_length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < max_length => {
                line.extend([" ", word]);
            }
            _ => lines.push(truncate_label(word, max_length)),
        }
    }
    lines
}
