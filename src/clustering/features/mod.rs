//! Selects the features that can separate clusters, and transforms rows into points over them.

mod axis;
mod points;
mod selection;
mod space;

pub use axis::FeatureAxis;
pub use points::{
    LEVEL_COUNT, LevelTable, MAX_NUMERIC_AXES, NULL_LEVEL, ScaledPoints, gather_values,
    get_level_index,
};
pub use space::FeatureSpace;
