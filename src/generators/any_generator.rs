//! The registry of generators.

use super::{
    Generator, agrawal, deliveries, gaussian_mixture, hyperplane, led, machines, random_tree, rbf,
    sea, sine, stagger, subscribers,
};

crate::settings::registry! {
    /// Any of the generators. The first setting of each is the number of its concept.
    pub enum AnyGenerator: dyn Generator, noun = "generator", context = () {
        subscribers::SubscribersGenerator,
        machines::MachinesGenerator,
        deliveries::DeliveriesGenerator,
        sea::SeaGenerator,
        random_tree::RandomTreeGenerator,
        stagger::StaggerGenerator,
        agrawal::AgrawalGenerator,
        led::LedGenerator,
        hyperplane::HyperplaneGenerator,
        rbf::RandomRbfGenerator,
        sine::SineGenerator,
        gaussian_mixture::GaussianMixtureGenerator,
    }
}
