//! The JSON export. It refers to features and classes by name, so other programs can read it.

mod deserialize;
mod serialize;
mod wire_format;

pub use deserialize::parse_json;
pub use serialize::export_json;
