//! Functions of `class_counts`, the number of rows of each class.

/// A rare class has at most this percentage of the rows.
const MAX_RARE_CLASS_PERCENT: u64 = 15;

/// A class with fewer rows is too small to find rules for.
const MIN_LEARNABLE_CLASS_ROWS: u64 = 10;

/// Returns the number of classes that have a row.
pub fn count_non_empty_classes(class_counts: &[u64]) -> usize {
    class_counts.iter().filter(|&&count| count > 0).count()
}

/// Returns the smallest rare class, preferring those with enough rows to find rules for.
pub fn find_rare_class(class_counts: &[u64]) -> Option<usize> {
    (0..class_counts.len())
        .filter(|&class| is_rare_class(class_counts, class))
        .min_by_key(|&class| (class_counts[class] < MIN_LEARNABLE_CLASS_ROWS, class_counts[class]))
}

/// Returns whether `class` has rows, but at most `MAX_RARE_CLASS_PERCENT` of them and at most half
/// as many as the mean non-empty class.
pub fn is_rare_class(class_counts: &[u64], class: usize) -> bool {
    let count = class_counts[class];
    let row_count: u64 = class_counts.iter().sum();
    count > 0
        && count * 100 <= row_count * MAX_RARE_CLASS_PERCENT
        && count * count_non_empty_classes(class_counts) as u64 * 2 <= row_count
}

/// Returns the natural logarithm of the number of distinct label sequences with `class_counts`.
pub fn compute_log_multinomial(class_counts: &[u64]) -> f64 {
    compute_log_factorial(class_counts.iter().sum())
        - class_counts.iter().copied().map(compute_log_factorial).sum::<f64>()
}

/// Returns the natural logarithm of the factorial of `number`.
pub fn compute_log_factorial(number: u64) -> f64 {
    libm::lgamma(number as f64 + 1.0)
}
