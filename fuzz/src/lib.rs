//! What the fuzz targets share.

use std::fmt::{Debug, Display};
use std::str::FromStr;

/// Reads `text`, and checks that what is read can be written and read back.
pub fn read<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(text: &str) -> Option<T> {
    text.parse().ok().inspect(assert_reads_back)
}

pub fn assert_reads_back<T: FromStr<Err: Debug> + Display + PartialEq + Debug>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}
