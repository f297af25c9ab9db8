//! Plain values cross to and from JavaScript as JSON, whose parser the readers already link.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

use crate::fault::Fault;

pub fn to_js(value: &impl Serialize) -> Result<JsValue, Fault> {
    let text = serde_json::to_string(value).map_err(Fault::new)?;
    JSON::parse(&text).map_err(|_| Fault::new("the result is too large for JavaScript"))
}

pub fn from_js<T: DeserializeOwned>(what: &str, value: &JsValue) -> Result<T, Fault> {
    let text = JSON::stringify(value).ok().and_then(|text| text.as_string());
    let text = text.ok_or_else(|| Fault::new(format_args!("{what}: not plain data")))?;
    serde_json::from_str(&text).map_err(|error| {
        // The position is one in a text that the caller never saw.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Fault::new(format_args!("{what}: {cause}"))
    })
}
