//! Tests of the clusterer on synthetic streams with known clusters.

use super::*;
use crate::data::{Block, FeatureKind, SeededRng};
use TransitionKind::*;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use std::ops::Range;

/// The values of a row, and the index of its true cluster.
type LabeledRow = (Vec<f64>, usize);

const THREE_CENTERS: [[f64; 2]; 3] = [[0.0, 0.0], [9.0, 0.0], [0.0, 12.0]];

fn sample_normal(rng: &mut SeededRng) -> f64 {
    rng.sample(StandardNormal)
}

/// Samples a unit Gaussian around one of `centers`, in two features of very different scales.
fn sample_mixture(centers: &[[f64; 2]], rng: &mut SeededRng) -> LabeledRow {
    let label = rng.random_range(0..centers.len() as u32) as usize;
    let [x, y] = centers[label].map(|center| center + sample_normal(rng));
    (vec![1e6 + 500.0 * x, 0.001 * y], label)
}

/// Calls `sample_row` with each row index.
fn generate_stream(
    row_count: usize,
    mut sample_row: impl FnMut(usize, &mut SeededRng) -> LabeledRow,
) -> Block {
    let rng = &mut SeededRng::seed_from_u64(7);
    let mut block = Block::new(sample_row(0, rng).0.len());
    for index in 0..row_count {
        let (row, label) = sample_row(index, rng);
        block.push(&row, Some(label as u8));
    }
    block
}

struct ClustererOutput {
    clusterer: Clusterer,
    assignments: Vec<ClusterAssignment>,
    transition_kinds: Vec<TransitionKind>,
}

/// Clusters `block`, whose first `numeric_count` features are numeric and the others nominal.
fn run_clusterer(block: &Block, numeric_count: usize) -> ClustererOutput {
    let mut feature_kinds = vec![FeatureKind::Numeric; numeric_count];
    feature_kinds.resize(block.columns.len(), FeatureKind::Nominal);
    let mut clusterer = Clusterer::new(feature_kinds);
    let mut assignments = Vec::new();
    let transitions = clusterer.test_then_train(block.as_rows(), &mut assignments);
    let transition_kinds = transitions.iter().map(|transition| transition.kind).collect();
    ClustererOutput { clusterer, assignments, transition_kinds }
}

/// Asserts the cluster count, no transitions, and the adjusted Rand index of the last 500 rows.
#[track_caller]
fn assert_finds_clusters(
    block: &Block,
    numeric_count: usize,
    expected_count: usize,
    min_rand_index: f64,
) -> Clusterer {
    let output = run_clusterer(block, numeric_count);
    let label_pairs = std::iter::zip(&output.assignments, &block.labels)
        .map(|(assignment, label)| (assignment.cluster_id, label.unwrap()))
        .skip(block.len() - 500)
        .map(|(cluster_id, label)| (cluster_id.unwrap(), label.into()));
    let rand_index = compute_adjusted_rand_index(label_pairs).unwrap();
    assert_eq!(output.clusterer.get_cluster_fractions().len(), expected_count);
    assert_eq!(output.transition_kinds, []);
    assert!(rand_index >= min_rand_index, "{rand_index}");
    output.clusterer
}

#[test]
fn silhouettes_match_analytic_values() {
    // In two dimensions, a row's distance to its center has a mean of 1.25 standard deviations and
    // a root mean square of 1.41. For the other center, these are about 10.05 and 10.1.
    let block = generate_stream(3000, |_, rng| sample_mixture(&[[0.0, 0.0], [8.0, 6.0]], rng));
    let ClustererOutput { clusterer, assignments, .. } = run_clusterer(&block, 2);
    let silhouettes = assignments[2000..].iter().map(|assignment| assignment.silhouette.unwrap());
    let mean = silhouettes.sum::<f32>() / 1000.0;
    assert!((mean - 0.875).abs() < 0.015, "{mean}");
    assert!((clusterer.compute_representative_silhouette().unwrap() - 0.86).abs() < 0.015);
}

#[test]
fn finds_clusters_despite_irrelevant_features_and_missing_values() {
    let block = generate_stream(3000, |_, rng| {
        let (mut row, label) = sample_mixture(&THREE_CENTERS, rng);
        let dependent_value = row[0] + 1e6 * row[1] + 500.0 * sample_normal(rng);
        row.extend([dependent_value, rng.random(), sample_normal(rng).exp()]);
        row.iter_mut().filter(|_| rng.random_bool(0.1)).for_each(|value| *value = f64::NAN);
        row.push(rng.random_range(0..4).into());
        (row, label)
    });
    let mut features = assert_finds_clusters(&block, 5, 3, 0.9).get_selected_features();
    features.sort();
    assert_eq!(features, [0, 1, 2]);
}

#[test]
fn finds_concentric_rings() {
    let block = generate_stream(4000, |index, rng| {
        let angle = rng.random_range(0.0..std::f64::consts::TAU);
        let radius = [6.0, 16.0][index % 2];
        let row = [angle.cos(), angle.sin()].map(|unit| radius * unit + sample_normal(rng));
        (row.into(), index % 2)
    });
    assert_finds_clusters(&block, 2, 2, 0.98);
}

#[test]
fn finds_overlapping_gaussians() {
    let block = generate_stream(4000, |_, rng| sample_mixture(&[[0.0, 0.0], [2.5, 2.5]], rng));
    assert_finds_clusters(&block, 2, 2, 0.78);
}

#[test]
fn finds_clusters_in_nominal_features() {
    let block = generate_stream(2000, |index, rng| {
        let sample_category = |_| {
            let code = if rng.random_bool(0.9) { index as u32 % 3 } else { rng.random_range(0..3) };
            f64::from(1 + code)
        };
        ((0..5).map(sample_category).collect(), index % 3)
    });
    assert_finds_clusters(&block, 0, 3, 0.95);
}

#[test]
fn skewed_flat_or_rounded_distribution_is_one_cluster() {
    // With a factor above 0.68, the `tanh` distribution would be bimodal.
    let transforms: [fn(f64) -> f64; 3] = [f64::exp, |x| (0.65 * x).tanh(), f64::round];
    for transform in transforms {
        let block = generate_stream(3000, |_, rng| {
            let latent = sample_normal(rng);
            ((0..2).map(|_| transform(0.6 * (latent + sample_normal(rng)))).collect(), 0)
        });
        assert_finds_clusters(&block, 2, 1, 1.0);
    }
}

#[test]
fn classifies_abrupt_transitions_and_preserves_ids() {
    let [a, b, c] = THREE_CENTERS;
    for (new_centers, expected_kind) in [
        (&[a, b, c, [12.0, 12.0]][..], Appear),
        (&[a, c], Disappear),
        (&[a, a, b, b, [-5.0, 12.0], [5.0, 12.0]], Split),
        (&[[4.5, 0.0], [4.5, 0.0], c], Merge),
        (&[a, a, c], Merge),
        (&[a, b, [20.0, 20.0]], Move),
    ] {
        let block = generate_stream(5000, |index, rng| {
            sample_mixture(if index < 2500 { &THREE_CENTERS } else { new_centers }, rng)
        });
        let output = run_clusterer(&block, 2);
        assert_eq!(output.transition_kinds, [expected_kind], "{new_centers:?}");
        if expected_kind == Move {
            let find_cluster_id = |mut rows: Range<usize>, label| {
                let row = rows.find(|&row| block.labels[row] == Some(label)).unwrap();
                output.assignments[row].cluster_id
            };
            for label in 0..3 {
                assert_eq!(find_cluster_id(2000..2500, label), find_cluster_id(4500..5000, label));
            }
        }
    }
}

#[test]
fn gradual_merge_is_not_reported_as_two_moves() {
    let block = generate_stream(6000, |index, rng| {
        let offset = 4.5 * ((index as f64 - 2500.0) / 1500.0).clamp(0.0, 1.0);
        sample_mixture(&[[offset, 0.0], [9.0 - offset, 0.0], THREE_CENTERS[2]], rng)
    });
    assert_eq!(run_clusterer(&block, 2).transition_kinds, [Merge]);
}

#[test]
fn assignments_are_independent_of_batching_serialization_later_rows_and_labels() {
    let block =
        generate_stream(3000, |index, rng| sample_mixture(&THREE_CENTERS[..2 + index / 1800], rng));
    let expected = run_clusterer(&block, 2).assignments;
    let unlabeled = Block { labels: vec![None; 3000], ..block };
    let mut clusterer = Clusterer::new(vec![FeatureKind::Numeric; 2]);
    let mut assignments = Vec::new();
    for start in (0..2900).step_by(290) {
        clusterer.test_then_train(unlabeled.as_rows().slice(start..start + 290), &mut assignments);
        let bytes = minicbor_serde::to_vec(&clusterer).unwrap();
        clusterer = minicbor_serde::from_slice(&bytes).unwrap();
    }
    assert_eq!(assignments, expected[..2900]);
}

fn fit_table(block: Block, cluster_count: Option<usize>) -> ClusterSet {
    ClusterSet::fit_table(&vec![FeatureKind::Numeric; block.columns.len()], block, cluster_count)
}

#[test]
fn clusters_small_table() {
    let block = generate_stream(90, |_, rng| sample_mixture(&THREE_CENTERS, rng));
    assert_eq!(fit_table(block, None).compute_rand_index(), Some(1.0));
}

#[test]
fn keeps_many_clusters_if_they_are_distinct() {
    let centers: Vec<_> = (0..9).map(|x| [x / 3, x % 3].map(|y| 10.0 * f64::from(y))).collect();
    let block = generate_stream(2000, |_, rng| sample_mixture(&centers, rng));
    assert_eq!(fit_table(block, None).get_clusters().len(), 9);
}

#[test]
fn fixed_count_separates_overlapping_gaussians() {
    // The best boundary misassigns 14.4% of rows, which gives an index of (1 - 2 * 0.144)² = 0.51.
    let block = generate_stream(3000, |_, rng| sample_mixture(&[[0.0, 0.0], [1.5, 1.5]], rng));
    let rand_index = fit_table(block.clone(), Some(2)).compute_rand_index().unwrap();
    assert!((rand_index - 0.51).abs() < 0.05, "{rand_index}");
    for count in [1, 5, 16] {
        assert_eq!(fit_table(block.clone(), Some(count)).get_clusters().len(), count);
    }
}

#[test]
fn distant_rows_are_outliers_in_any_feature() {
    for shifted_count in 1..=3 {
        let block = generate_stream(4000, |index, rng| {
            let is_shifted = |feature| index % 200 == 0 && feature < shifted_count;
            let offsets = (0..3).map(|feature| if is_shifted(feature) { 50.0 } else { 0.0 });
            (offsets.map(|offset| offset + sample_normal(rng)).collect(), 0)
        });
        let clusters = fit_table(block, None);
        assert!(clusters.iter_cluster_ids().step_by(200).all(|id| id.is_none()));
        assert!(clusters.compute_outlier_fraction().unwrap() < 0.006);
        assert_eq!((clusters.get_clusters().len(), clusters.compute_silhouette()), (1, None));
    }
}

#[test]
fn extreme_values_give_finite_results() {
    let extremes = [1e308, -1e308, 5e-324, 0.0, -0.0, f64::NAN, 1.0, 1e-310];
    for row_count in [0, 1, 9, 2100] {
        let block = generate_stream(row_count, |index, rng| {
            let extreme = extremes[rng.random_range(0..8_u32) as usize];
            let near_zero = extremes[2 + rng.random_range(0..3_u32) as usize];
            let periodic = [0.0, 5e-324, 1e-310][index % 3];
            let initially_missing = if index > 1700 {
                sample_normal(&mut SeededRng::seed_from_u64(index as u64))
            } else {
                f64::NAN
            };
            (vec![extreme, near_zero, periodic, f64::NAN, 3.0, initially_missing, index as f64], 0)
        });
        let ClustererOutput { clusterer, assignments, .. } = run_clusterer(&block, 6);
        let mut silhouettes = assignments.iter().filter_map(|assignment| assignment.silhouette);
        assert!(silhouettes.all(f32::is_finite));
        assert!(clusterer.compute_representative_silhouette().is_none_or(f64::is_finite));
        assert_eq!(clusterer.get_cluster_fractions().is_empty(), row_count < 10);
        if row_count > 1 {
            let clusters = fit_table(block, Some(3));
            assert_eq!(clusters.get_clusters().len(), 3);
            assert!(clusters.compute_silhouette().is_some_and(f64::is_finite));
        }
    }
}
