//! Random levels survive being written and played, and damaged text never panics the reader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use statewise_sokoban::{Direction, Position, Puzzle, Solution, Step, read_collection};

const TEXTS: [&str; 3] = [
    include_str!("../../samples/collection.xsb"),
    "A\n5#|#pb.#|2(2#)#\nComment:\nx\nComment-End:\n\nSolution: 2(lr)\nR*\n\nsavegame\n[]l\n",
    "<?xml?><LevelCollection Copyright='é'>\n<Level Id='&lt;'><L>####</L><L>#&#64;*#</L>\n\
     <L>####</L></Level></LevelCollection>",
];

/// Text that could be taken for something else.
fn label() -> impl Strategy<Value = String> {
    let hostile = vec!["", "#####", "Author: x", "Comment:", "Solution", "lurd", "<Level>", "a\n#"];
    prop_oneof![select(hostile).prop_map(str::to_owned), "[ -~é\t\r\u{a0}\u{1a}]{0,8}"]
}

prop_compose! {
    fn puzzle()(rows in vec("[ #*]{4}", 0..4), title in label(), author in label()) -> Puzzle {
        let rows: String = rows.iter().flat_map(|row| ["#", row, " #\n"]).collect();
        let puzzle: Puzzle = format!("#######\n# @$ .#\n{rows}#######").parse().unwrap();
        puzzle.with_title(&title).with_author(&author)
    }
}

fn solution() -> impl Strategy<Value = Solution> {
    let step = (select(Direction::ALL.to_vec()), any::<bool>())
        .prop_map(|(direction, is_push)| Step { direction, is_push });
    prop_oneof![vec(step.clone(), 0..3), vec(step, 0..200)].prop_map(Solution::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn collections_read_back(puzzles in vec((puzzle(), vec(solution(), 0..3)), 1..4)) {
        let text: String = puzzles.iter().map(|(puzzle, solutions)| puzzle.to_sok(solutions)).collect();
        let read: Vec<(Puzzle, Vec<Solution>)> = read_collection(text)?
            .into_iter()
            .map(|e| (e.puzzle.unwrap(), e.solutions.into_iter().map(Result::unwrap).collect()))
            .collect();
        prop_assert_eq!(read, puzzles);
    }

    #[test]
    fn games_replay_and_undo(puzzle in puzzle(), choices in vec(any::<Index>(), 0..12)) {
        let mut position = Position::new(&puzzle);
        for choice in choices {
            let pushes = position.legal_pushes();
            if !pushes.is_empty() {
                position.push(*choice.get(&pushes))?;
            }
        }
        let mut replay = Position::new(&puzzle);
        replay.play(&position.history().to_string().parse()?)?;
        prop_assert_eq!(replay.to_puzzle(), position.to_puzzle().to_string().parse()?);
        while position.undo().is_some() {}
        prop_assert_eq!(position.to_puzzle(), puzzle);
    }

    #[test]
    fn damaged_text_never_panics(
        text in select(TEXTS.to_vec()),
        edits in vec((any::<Index>(), 0..4_usize, "[-#@$*.|()0-9<>&;:/ \t\né\u{feff}]{0,3}"), 1..8),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, cut, insert) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + cut), insert.bytes());
        }
        for puzzle in read_collection(bytes).into_iter().flatten().flat_map(|entry| entry.puzzle) {
            prop_assert_eq!(puzzle.to_xsb().parse(), Ok(puzzle));
        }
    }
}
