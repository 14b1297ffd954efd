//! Rows as the mixture model reads them: the selected features, scaled, in single precision.

/// The maximum number of numeric axes. Each needs one bit of [`ScaledPoints::null_masks`].
pub const MAX_NUMERIC_AXES: usize = 24;

/// The number of levels of a nominal axis, including [`NULL_LEVEL`] and [`RARE_LEVEL`].
pub const LEVEL_COUNT: usize = 16;

/// The level of a missing value.
pub const NULL_LEVEL: usize = 0;

/// The level of every value that is too rare to have a level to itself.
pub const RARE_LEVEL: usize = LEVEL_COUNT - 1;

/// One value for each level of a nominal axis.
pub type LevelTable = [f32; LEVEL_COUNT];

/// Returns the index of `level` in a [`LevelTable`]. The remainder eliminates the bounds check.
#[inline]
pub fn get_level_index(level: u8) -> usize {
    usize::from(level) % LEVEL_COUNT
}

/// Transformed rows, stored by axis.
#[derive(Clone, Default)]
pub struct ScaledPoints {
    pub numeric_axes: Vec<Vec<f32>>,
    pub nominal_axes: Vec<Vec<u8>>,
    /// For each row, a bit for each numeric axis whose value is missing and therefore imputed.
    pub null_masks: Vec<u32>,
}

impl ScaledPoints {
    /// Creates `row_count` points. Each NaN is recorded in the null masks and replaced by zero.
    pub fn new(
        mut numeric_axes: Vec<Vec<f32>>,
        nominal_axes: Vec<Vec<u8>>,
        row_count: usize,
    ) -> Self {
        let mut null_masks = vec![0; row_count];
        for (axis, values) in numeric_axes.iter_mut().enumerate() {
            for (value, null_mask) in values.iter_mut().zip(&mut null_masks) {
                *null_mask |= u32::from(value.is_nan()) << axis;
                *value = if value.is_nan() { 0.0 } else { *value };
            }
        }
        Self { numeric_axes, nominal_axes, null_masks }
    }

    pub fn len(&self) -> usize {
        self.null_masks.len()
    }

    /// Copies the rows at `indices`. In the copy, imputed values count as observed.
    pub fn select_rows(&self, indices: &[usize]) -> Self {
        let numeric_axes = self.numeric_axes.iter().map(|axis| gather_values(axis, indices));
        let nominal_axes = self.nominal_axes.iter().map(|axis| gather_values(axis, indices));
        Self {
            numeric_axes: numeric_axes.collect(),
            nominal_axes: nominal_axes.collect(),
            null_masks: vec![0; indices.len()],
        }
    }

    /// Returns the dot product of each row with `direction`, whose omitted trailing components
    /// are zero.
    pub fn project_onto(&self, direction: &[f32]) -> Vec<f32> {
        let mut projections = vec![0.0; self.len()];
        for (axis, &component) in self.numeric_axes.iter().zip(direction) {
            for (projection, value) in projections.iter_mut().zip(axis) {
                *projection += component * value;
            }
        }
        projections
    }

    /// Adds to each row's entry of `sums` the entry of `tables` for its level on each nominal axis.
    pub fn add_level_terms(&self, tables: &[LevelTable], sums: &mut [f32]) {
        for (levels, table) in self.nominal_axes.iter().zip(tables) {
            for (sum, &level) in sums.iter_mut().zip(levels) {
                *sum += table[get_level_index(level)];
            }
        }
    }
}

/// Returns the elements of `values` at `indices`.
pub fn gather_values<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| values[index]).collect()
}
