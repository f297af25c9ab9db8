//! The rules, the readers and the solver, through the public API.

mod corpus;
mod depth;
mod editing;
mod notation;
mod playing;
mod properties;
mod reading;
mod solving;

#[track_caller]
fn refuses<T: std::str::FromStr<Err = statewise_robozzle::Error>>(text: &str, message: &str) {
    let error = text.parse::<T>().err().expect("a refusal").to_string();
    assert!(error.contains(message), "{error}");
}
