//! Sizes and times as options give them, and lengths as people read them.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// Each is 1,024 of the one before.
const PREFIXES: [&str; 5] = ["", "k", "m", "g", "t"];
const KIB: u64 = 1024;

/// An amount of memory: `512M`, `1.5GiB`, or a plain number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub usize);

impl FromStr for Bytes {
    type Err = &'static str;

    #[expect(clippy::cast_sign_loss, reason = "negative numbers are refused")]
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let scale = scale_of(&text[number.len()..]);
        match (number.trim_end().parse::<f64>(), scale) {
            // The cast saturates, and a limit beyond the address space is no limit.
            (Ok(number), Some(scale)) if number >= 0.0 => {
                Ok(Self((number * scale as f64) as usize))
            }
            _ => Err("expected a size such as 512M or 1.5G"),
        }
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", (self.0 as u64).div_ceil(KIB * KIB))
    }
}

fn scale_of(unit: &str) -> Option<u64> {
    let unit = unit.to_ascii_lowercase();
    let prefix = unit.strip_suffix("ib").or_else(|| unit.strip_suffix('b')).unwrap_or(&unit);
    let power = PREFIXES.iter().position(|&known| known == prefix)?;
    Some(KIB.pow(power as u32))
}

/// Reads a number of seconds: `10`, `0.5` or `10s`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).trim().parse().ok();
    number
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds such as 10 or 0.5")
}

/// A whole number of milliseconds, above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Millis(pub Duration);

impl FromStr for Millis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_suffix("ms").unwrap_or(text).trim().parse() {
            Ok(count @ 1..) => Ok(Self(Duration::from_millis(count))),
            _ => Err("expected a whole number of milliseconds from 1, such as 100"),
        }
    }
}

/// As in "1 push" or "24 moves". The `unit` is in the plural.
pub fn count(length: usize, unit: &str) -> String {
    format!("{length} {}", if length == 1 { singular(unit) } else { unit })
}

pub fn singular(unit: &str) -> &str {
    if unit == "pushes" { "push" } else { unit.trim_end_matches('s') }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_units() {
        for text in ["1536M", "1536mb", "1536 MiB", "1.5G", "1572864k", "1610612736"] {
            assert_eq!(text.parse(), Ok(Bytes(1536 << 20)), "{text}");
        }
        assert_eq!("99999999999T".parse(), Ok(Bytes(usize::MAX)));
    }

    #[test]
    fn malformed_sizes_are_refused() {
        for text in ["", "M", "-1M", "12X", "1MM", "inf", "NaN", "1,5G", "5é"] {
            assert!(text.parse::<Bytes>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn times_are_finite_and_not_negative() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(seconds("10s"), Ok(Duration::from_secs(10)));
        for text in ["", "-1", "inf", "NaN", "1e300", "10m", "10ms"] {
            assert!(seconds(text).is_err(), "{text:?}");
        }
    }
}
