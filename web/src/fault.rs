//! Every game's errors, in one shape.

use std::fmt::Display;

use js_sys::Reflect;
use serde::Serialize;
use wasm_bindgen::JsValue;

#[derive(Serialize)]
pub struct Fault {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    step: Option<usize>,
}

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), line: None, column: None, step: None }
    }
}

macro_rules! from_errors {
    ($($game:ident),*) => {$(
        impl From<$game::Error> for Fault {
            fn from(error: $game::Error) -> Self {
                let step = error.step().and_then(|step| step.try_into().ok());
                Self { line: error.line(), column: error.column(), step, ..Self::new(error) }
            }
        }
    )*};
}

from_errors!(statewise_ricochet, statewise_robozzle, statewise_sokoban);

impl From<statewise_beam::Error> for Fault {
    fn from(error: statewise_beam::Error) -> Self {
        Self { line: error.line(), ..Self::new(error) }
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        let error = js_sys::Error::new(&fault.message);
        for (name, place) in [("line", fault.line), ("column", fault.column), ("step", fault.step)]
        {
            let place = place.and_then(|place| u32::try_from(place).ok());
            // Setting a field of a fresh object cannot fail.
            let _ = Reflect::set(&error, &name.into(), &place.map_or(Self::NULL, Self::from));
        }
        error.into()
    }
}
