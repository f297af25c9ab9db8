//! `--only` and `--id`: puzzles by their position in the input, or by their own numbers.

use std::fmt;
use std::num::{IntErrorKind, NonZeroUsize};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// A set of positions, counted from 1, as ascending ranges that do not overlap.
#[derive(Clone, Debug)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    /// What `only` selects from `count` puzzles, all of which must exist. The default is all.
    pub fn resolve(only: Option<&Self>, count: usize) -> Result<Self, String> {
        let Some(only) = only else { return Ok(Self(vec![1..=count])) };
        match only.0.last().map(|range| *range.end()) {
            Some(wanted) if wanted > count => {
                Err(format!("--only asks for puzzle {wanted}, but the last one is {count}"))
            }
            _ => Ok(only.clone()),
        }
    }

    /// Takes this as a set of ids, and finds their positions. Each range must match a puzzle.
    pub fn positions_of(&self, ids: impl Iterator<Item = Option<u32>>) -> Result<Self, String> {
        let mut is_matched = vec![false; self.0.len()];
        let mut positions = Vec::new();
        for (position, id) in (1..).zip(ids) {
            if let Some(range) = id.and_then(|id| self.range_with(id as usize)) {
                is_matched[range] = true;
                positions.push(position..=position);
            }
        }
        match self.0.iter().zip(is_matched).find(|&(_, is_matched)| !is_matched) {
            Some((range, _)) => Err(format!(
                "--id asks for {}, but no puzzle in the input has such a number",
                describe(range)
            )),
            None => Ok(Self(positions)),
        }
    }

    /// Which of the ranges holds `number`.
    fn range_with(&self, number: usize) -> Option<usize> {
        let index = self.0.partition_point(|range| *range.end() < number);
        self.0.get(index)?.contains(&number).then_some(index)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|range| range.end() - range.start() + 1).sum()
    }

    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }
}

/// The positions ascend.
impl FromIterator<usize> for Selection {
    fn from_iter<I: IntoIterator<Item = usize>>(positions: I) -> Self {
        let positions: Vec<_> = positions.into_iter().collect();
        Self(
            positions.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]).collect(),
        )
    }
}

/// As `--only` takes it.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(describe).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut ranges = text.split(',').map(range).collect::<Result<Vec<_>, _>>()?;
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        Ok(Self(ranges))
    }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (position(first)?, position(last)?);
    if first > last {
        return Err(format!("the range {first}-{last} runs backwards"));
    }
    Ok(first..=last)
}

fn describe(range: &RangeInclusive<usize>) -> String {
    let (first, last) = (range.start(), range.end());
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

fn position(text: &str) -> Result<usize, String> {
    let text = text.trim();
    text.parse().map(NonZeroUsize::get).map_err(|error| match error.kind() {
        IntErrorKind::Zero => "puzzles are counted from 1".to_owned(),
        IntErrorKind::Empty => "a puzzle's number is missing".to_owned(),
        IntErrorKind::PosOverflow => format!("no input has {text} puzzles"),
        _ => format!("`{text}` is not a puzzle's number"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn positions(text: &str) -> Vec<usize> {
        text.parse::<Selection>().unwrap().positions().collect()
    }

    #[test]
    fn positions_come_once_and_in_order_or_are_refused() {
        let malformed = ["", "0", "1,", "-3", "3-", "5-2", "1-2-3", "two", "99999999999999999999"];
        assert_eq!(malformed.iter().find(|text| text.parse::<Selection>().is_ok()), None);
        assert_eq!(positions("3,7,10-12"), [3, 7, 10, 11, 12]);
        assert_eq!(positions("9, 2-5, 3, 4-6, 9"), [2, 3, 4, 5, 6, 9]);
    }

    #[test]
    fn a_huge_range_is_not_expanded() {
        let selection: Selection = format!("1-{}", usize::MAX).parse().unwrap();
        assert!(Selection::resolve(Some(&selection), 3).is_err());
    }
}
