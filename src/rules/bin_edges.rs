//! Partitions the real line into bins, and finds the bin of a value in nearly constant time.
//!
//! A uniform grid maps a value to the first bin that it can be in. A branchless binary search,
//! usually of one step, then covers the edges that share the value's grid cell.

/// The number of grid cells, chosen so that a cell index is a `u8`.
const GRID_CELL_COUNT: usize = 256;
/// The cell of the lowest cut. Cell 0 is for missing values, and cell 1 for values below all cuts.
const LOWEST_CUT_CELL: f64 = 2.0;
/// The number of cells from the lowest to the highest cut, which leaves a margin for rounding.
const CUT_CELL_SPAN: f64 = 250.0;
/// Keeps the grid scale finite and nonzero when the range of the cuts is zero or overflows.
const GRID_SCALE_LIMITS: [f64; 2] = [1e-300, 1e300];
/// The number of values that pass through each stage of the search together, so that it vectorizes.
const SEARCH_BATCH_SIZE: usize = 64;
/// 2^52, from which consecutive `f64` values differ by exactly 1.
const INTEGER_ROUNDING_OFFSET: f64 = (1u64 << (f64::MANTISSA_DIGITS - 1)) as f64;

/// Rounds a non-negative `value` below 2^32 to an integer. The addition leaves the integer in the
/// low bits, and vectorizes where a cast does not.
#[inline]
pub fn convert_to_u32(value: f64) -> u32 {
    (value + INTEGER_ROUNDING_OFFSET).to_bits() as u32
}

/// A partition of the real line. Bin 0 holds NaN and negative infinity, and bin `i` holds the
/// values above edge `i - 1` and at most edge `i`.
#[derive(Clone)]
pub struct BinEdges {
    /// Negative infinity, the ascending cuts, then infinity for as far as a search can step.
    padded_edges: Vec<f64>,
    bin_count: usize,
    grid: BinSearchGrid,
    /// A lower bound on the bin of the values in each cell.
    first_bin_by_cell: Box<[u16; GRID_CELL_COUNT]>,
    /// The first step of the binary search: a power of two, and usually 1.
    initial_search_step: usize,
}

/// The affine map from a value to its grid cell.
#[derive(Clone, Copy)]
struct BinSearchGrid {
    origin: f64,
    cells_per_unit: f64,
}

impl BinSearchGrid {
    /// Returns the cell of `value`. Only NaN and negative infinity are in cell 0.
    #[inline]
    fn compute_cell_index(self, value: f64) -> u8 {
        const LAST_CELL: f64 = (GRID_CELL_COUNT - 1) as f64;
        let cell = (value - self.origin) * self.cells_per_unit + LOWEST_CUT_CELL;
        let cell = cell.clamp(1.0, LAST_CELL);
        convert_to_u32(if value > f64::NEG_INFINITY { cell } else { 0.0 }) as u8
    }
}

impl BinEdges {
    /// Creates the partition from `cuts` in any order. Duplicate and non-finite cuts are ignored.
    pub fn new(mut cuts: Vec<f64>) -> Self {
        cuts.retain(|cut| cut.is_finite());
        // Adding zero turns −0 into 0.
        cuts.iter_mut().for_each(|cut| *cut += 0.0);
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup();
        let (min_cut, max_cut) = (*cuts.first().unwrap_or(&0.0), *cuts.last().unwrap_or(&0.0));
        let [min_scale, max_scale] = GRID_SCALE_LIMITS;
        let cells_per_unit = (CUT_CELL_SPAN / (max_cut - min_cut)).clamp(min_scale, max_scale);
        let grid = BinSearchGrid { origin: min_cut, cells_per_unit };

        let mut edges = cuts;
        edges.insert(0, f64::NEG_INFINITY);
        // A saturated index is still a lower bound, which only lengthens the search.
        let saturate_bin = |bin: usize| u16::try_from(bin).unwrap_or(u16::MAX);
        let mut first_bin_by_cell = Box::new([saturate_bin(edges.len()); GRID_CELL_COUNT]);
        let (mut next_cell, mut max_search_length) = (0, 1);
        for (bin, &edge) in edges.iter().enumerate() {
            let cell = usize::from(grid.compute_cell_index(edge));
            first_bin_by_cell[next_cell..=cell].fill(saturate_bin(bin));
            next_cell = cell + 1;
            let search_length = bin + 1 - usize::from(first_bin_by_cell[cell]);
            max_search_length = max_search_length.max(search_length);
        }
        let bin_count = edges.len() + 1;
        let initial_search_step = 1 << max_search_length.ilog2();
        edges.resize(bin_count + initial_search_step, f64::INFINITY);
        Self { padded_edges: edges, bin_count, grid, first_bin_by_cell, initial_search_step }
    }

    /// Returns the number of bins, including bin 0.
    pub fn get_bin_count(&self) -> usize {
        self.bin_count
    }

    /// Returns the inclusive upper edge of `bin`.
    pub fn get_upper_edge(&self, bin: usize) -> f64 {
        self.padded_edges[bin]
    }

    /// Returns the bin of `value`.
    #[inline]
    pub fn find_bin(&self, value: f64) -> usize {
        let cell = self.grid.compute_cell_index(value);
        let mut bin = usize::from(self.first_bin_by_cell[usize::from(cell)]);
        let mut step = self.initial_search_step;
        while step > 1 {
            bin += step * usize::from(self.padded_edges[bin + step - 1] < value);
            step /= 2;
        }
        bin + usize::from(self.padded_edges[bin] < value)
    }

    /// Calls `record` for each of `values`, with the corresponding item of `outputs` and the bin.
    #[inline]
    pub fn find_bins<T>(&self, values: &[f64], outputs: &mut [T], record: impl Fn(&mut T, usize)) {
        let (edges, first_bin_by_cell, grid) =
            (&self.padded_edges[..], &*self.first_bin_by_cell, self.grid);
        let mut bins = [0; SEARCH_BATCH_SIZE];
        for (values, outputs) in
            values.chunks(SEARCH_BATCH_SIZE).zip(outputs.chunks_mut(SEARCH_BATCH_SIZE))
        {
            for (bin, &value) in bins.iter_mut().zip(values) {
                *bin = u32::from(grid.compute_cell_index(value));
            }
            for bin in &mut bins[..values.len()] {
                *bin = first_bin_by_cell[usize::from(*bin as u8)].into();
            }
            for shift in (1..=self.initial_search_step.ilog2()).rev() {
                for (bin, &value) in bins.iter_mut().zip(values) {
                    *bin += u32::from(edges[*bin as usize + (1 << shift) - 1] < value) << shift;
                }
            }
            for ((output, &bin), &value) in outputs.iter_mut().zip(&bins).zip(values) {
                record(output, bin as usize + usize::from(edges[bin as usize] < value));
            }
        }
    }

    /// Returns the size in bytes of the edges and the grid.
    pub fn get_byte_size(&self) -> u64 {
        (size_of_val(&self.padded_edges[..]) + size_of_val(&*self.first_bin_by_cell)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bin_is_one_plus_count_of_lower_cuts() {
        let clustered = (0..100).map(|cut| f64::from(cut) * 1e-9).chain([5.0]).collect();
        let beyond_u16 = (0..70_000).map(f64::from).collect();
        let extreme = vec![-1e308, 1e-308, 1e308];
        for cuts in [vec![], vec![0.0], vec![1.0, 2.0, 3.5], extreme, clustered, beyond_u16] {
            let neighbors =
                cuts.iter().flat_map(|&cut: &f64| [cut.next_down(), cut, cut.next_up()]);
            let values: Vec<f64> =
                neighbors.chain([f64::MIN, f64::MAX, f64::INFINITY, f64::NAN]).collect();
            let edges = BinEdges::new(cuts.clone());
            let mut bins = vec![0; values.len()];
            edges.find_bins(&values, &mut bins, |output, bin| *output = bin);
            for (value, bin) in values.into_iter().zip(bins) {
                let lower_cut_count = cuts.partition_point(|&cut| cut < value);
                let expected = if value.is_nan() { 0 } else { lower_cut_count + 1 };
                assert_eq!([bin, edges.find_bin(value)], [expected; 2], "{value}");
            }
        }
    }
}
