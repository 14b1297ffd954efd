//! The components of a Gaussian mixture, and the transitions that change them.
//!
//! Coordinates are in standard deviations of a component.

use crate::data::{Class, SeededRng};
use crate::generators::sampling::{sample_index, sample_uniform};
use crate::statistics::find_argmax;
use std::f64::consts::TAU;

/// The sampling weight of a new component, which is at most twice that of another new one.
const INITIAL_WEIGHT_RANGE: [f64; 2] = [1.0, 2.0];

/// Widens the region of a new center after each rejected candidate, so that the search terminates.
const REGION_GROWTH_FACTOR: f64 = 1.01;

/// The offsets of the two halves of a split, in units of `min_separation`. They end 1.1 apart.
const SPLIT_OFFSETS: [f64; 2] = [0.55, -0.55];

/// The offset of a moving component, in units of `min_separation`.
const MOVE_OFFSET: f64 = 0.8;

/// The number of random directions that a split or a move compares.
const CANDIDATE_DIRECTION_COUNT: usize = 24;

/// Starts a transition, and returns its description.
type StartTransition = fn(&mut MixtureLayout, &mut SeededRng) -> String;

/// The transitions, which repeat in this order.
const TRANSITION_CYCLE: [StartTransition; 5] = [
    MixtureLayout::add_random_component,
    MixtureLayout::split_largest_component,
    MixtureLayout::move_random_component,
    MixtureLayout::merge_closest_components,
    MixtureLayout::remove_random_component,
];

/// A component at the start and at the end of the latest transition.
#[derive(Clone)]
pub struct MixtureComponent {
    pub start_center: Vec<f64>,
    pub end_center: Vec<f64>,
    /// The class until the transition ends.
    pub start_class: Class,
    /// The class after the transition.
    pub end_class: Class,
}

impl MixtureComponent {
    /// Returns whether the latest transition merges this component into another.
    pub fn is_merging(&self) -> bool {
        self.start_class != self.end_class
    }
}

/// The components of a mixture during its latest transition.
#[derive(Clone)]
pub struct MixtureLayout {
    pub components: Vec<MixtureComponent>,
    /// The sampling weight of each of `components`.
    pub weights: Vec<f64>,
    /// The number of components ever created. The class of a removed component is not reused.
    pub class_count: Class,
    dimension_count: usize,
    /// The minimum planar distance between a new center and the others.
    min_separation: f64,
}

impl MixtureLayout {
    /// Creates a layout without components. `dimension_count` must be at least 2.
    pub fn new(dimension_count: usize, min_separation: f64) -> Self {
        Self {
            components: Vec::new(),
            weights: Vec::new(),
            class_count: 0,
            dimension_count,
            min_separation,
        }
    }

    /// Applies the first `transition_count` transitions, and returns the description of the last.
    pub fn apply_transitions(
        &mut self,
        rng: &mut SeededRng,
        transition_count: usize,
    ) -> Option<String> {
        let mut description = None;
        for start_transition in TRANSITION_CYCLE.iter().cycle().take(transition_count) {
            self.complete_transition();
            description = Some(start_transition(self, rng));
        }
        description
    }

    /// Makes the end state of the latest transition the start state of the next.
    fn complete_transition(&mut self) {
        if let Some(source_index) = self.components.iter().position(MixtureComponent::is_merging) {
            let weight = self.weights.remove(source_index);
            let class = self.components.remove(source_index).end_class;
            let target_index =
                self.components.iter().position(|component| component.start_class == class);
            if let Some(target_index) = target_index {
                self.weights[target_index] += weight;
            }
        }
        for component in &mut self.components {
            component.start_center.clone_from(&component.end_center);
        }
    }

    /// Adds a component at least `min_separation` from the others, and describes the transition.
    pub fn add_random_component(&mut self, rng: &mut SeededRng) -> String {
        let mut half_width = self.min_separation;
        let center = loop {
            let candidate: Vec<f64> = (0..self.dimension_count)
                .map(|_| sample_uniform(rng, [-half_width, half_width]))
                .collect();
            if self.compute_clearance(&candidate, None) >= self.min_separation {
                break candidate;
            }
            half_width *= REGION_GROWTH_FACTOR;
        };
        let weight = sample_uniform(rng, INITIAL_WEIGHT_RANGE);
        let class = self.push_component(center.clone(), center, weight);
        format!("{} appears", format_class_name(class))
    }

    fn split_largest_component(&mut self, rng: &mut SeededRng) -> String {
        let index = find_argmax(&self.weights).unwrap_or(0);
        let start_center = self.components[index].start_center.clone();
        let [parent_center, child_center] = self.sample_destinations(rng, index, SPLIT_OFFSETS);
        self.components[index].end_center = parent_center;
        self.weights[index] /= 2.0;
        let class = self.push_component(start_center, child_center, self.weights[index]);
        format!("{} splits from {}", format_class_name(class), self.format_component_name(index))
    }

    fn move_random_component(&mut self, rng: &mut SeededRng) -> String {
        let index = sample_index(rng, self.components.len());
        let [destination] = self.sample_destinations(rng, index, [MOVE_OFFSET]);
        self.components[index].end_center = destination;
        format!("{} moves", self.format_component_name(index))
    }

    /// Merges the closest pair at its midpoint, so that no other component lies on either path.
    fn merge_closest_components(&mut self, _rng: &mut SeededRng) -> String {
        let (target_index, source_index) = self.find_closest_pair();
        let (target, source) = (&self.components[target_index], &self.components[source_index]);
        let coordinate_pairs = target.end_center.iter().zip(&source.end_center);
        let midpoint: Vec<f64> =
            coordinate_pairs.map(|(first, second)| (first + second) / 2.0).collect();
        self.components[source_index].end_class = target.start_class;
        self.components[source_index].end_center.clone_from(&midpoint);
        self.components[target_index].end_center = midpoint;
        format!(
            "{} merges into {}",
            self.format_component_name(source_index),
            self.format_component_name(target_index)
        )
    }

    fn remove_random_component(&mut self, rng: &mut SeededRng) -> String {
        let index = sample_index(rng, self.components.len());
        self.weights.remove(index);
        format!("{} disappears", format_class_name(self.components.remove(index).start_class))
    }

    /// Appends a component with a new class, and returns that class.
    fn push_component(
        &mut self,
        start_center: Vec<f64>,
        end_center: Vec<f64>,
        weight: f64,
    ) -> Class {
        let class = self.class_count;
        self.class_count += 1;
        self.components.push(MixtureComponent {
            start_center,
            end_center,
            start_class: class,
            end_class: class,
        });
        self.weights.push(weight);
        class
    }

    /// Returns the indices of the two closest components, in increasing order.
    fn find_closest_pair(&self) -> (usize, usize) {
        let get_center = |index: usize| &self.components[index].end_center;
        let compute_distance = |&(first, second): &(usize, usize)| {
            compute_planar_distance(get_center(first), get_center(second))
        };
        (0..self.components.len())
            .flat_map(|second| (0..second).map(move |first| (first, second)))
            .min_by(|pair, other| compute_distance(pair).total_cmp(&compute_distance(other)))
            .unwrap_or_default()
    }

    /// Returns the points at `offsets` times `min_separation` from the component at `index`, along
    /// the random direction with the greatest clearance from the other components.
    fn sample_destinations<const N: usize>(
        &self,
        rng: &mut SeededRng,
        index: usize,
        offsets: [f64; N],
    ) -> [Vec<f64>; N] {
        let center = &self.components[index].start_center;
        let mut best_clearance = f64::NEG_INFINITY;
        let mut best_destinations = offsets.map(|_| center.clone());
        for _ in 0..CANDIDATE_DIRECTION_COUNT {
            let (sine, cosine) = libm::sincos(sample_uniform(rng, [0.0, TAU]));
            let destinations = offsets.map(|offset| {
                let mut destination = center.clone();
                destination[0] += offset * self.min_separation * cosine;
                destination[1] += offset * self.min_separation * sine;
                destination
            });
            // Capped at `min_separation`, or the components would diverge with every transition.
            let clearance = destinations
                .iter()
                .map(|destination| self.compute_clearance(destination, Some(index)))
                .fold(self.min_separation, f64::min);
            if clearance > best_clearance {
                best_clearance = clearance;
                best_destinations = destinations;
            }
        }
        best_destinations
    }

    /// Returns the planar distance from `point` to the nearest component, except `excluded_index`.
    fn compute_clearance(&self, point: &[f64], excluded_index: Option<usize>) -> f64 {
        self.components
            .iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != excluded_index)
            .map(|(_, component)| compute_planar_distance(point, &component.end_center))
            .fold(f64::MAX, f64::min)
    }

    fn format_component_name(&self, index: usize) -> String {
        format_class_name(self.components[index].start_class)
    }
}

/// Returns the name of `class`, numbered from 1.
pub fn format_class_name(class: Class) -> String {
    format!("mode {}", usize::from(class) + 1)
}

/// Returns the distance in the first two dimensions only, so that components that are separated
/// by it are also separated in a scatter plot of those two.
fn compute_planar_distance(first: &[f64], second: &[f64]) -> f64 {
    libm::hypot(first[0] - second[0], first[1] - second[1])
}
