//! Converts results and errors to JavaScript values.

use crate::error::{Error, ErrorKind, Result, format_error};
use js_sys::Object;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Results leave as plain objects, with `null` for `None`. Arguments arrive as JSON instead, since
/// only that detects a misspelled field.
pub trait ToJs: Serialize + Tsify + Sized {
    fn to_js(&self) -> Result<Ts<Self>> {
        let value = self.serialize(&Serializer::json_compatible());
        value.map(Ts::new_unchecked).map_err(|error| format_error!(InvalidOperation, "{error}"))
    }
}

impl<T: Serialize + Tsify> ToJs for T {}

/// Converts each of `values` with [`ToJs::to_js`].
pub fn to_js_array<T: ToJs>(values: impl IntoIterator<Item = T>) -> Result<Vec<Ts<T>>> {
    values.into_iter().map(|value| value.to_js()).collect()
}

/// Converts `value`, if there is one, with [`ToJs::to_js`].
pub fn to_js_option<T: ToJs>(value: Option<T>) -> Result<Option<Ts<T>>> {
    value.map(|value| value.to_js()).transpose()
}

impl From<tsify::Error> for Error {
    fn from(error: tsify::Error) -> Self {
        Self::new(ErrorKind::InvalidArgument, error.to_string())
    }
}

/// An error reaches JavaScript as an `Error` with the properties `kind` and `position`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        #[derive(Serialize)]
        struct ErrorProperties<'a> {
            kind: ErrorKind,
            position: &'a crate::error::ErrorPosition,
        }

        let js_error = js_sys::Error::new(&error.to_string());
        let properties = ErrorProperties { kind: error.get_kind(), position: error.get_position() };
        if let Ok(properties) = properties.serialize(&Serializer::json_compatible()) {
            Object::assign(&js_error, properties.unchecked_ref());
        }
        js_error.into()
    }
}
