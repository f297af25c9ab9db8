//! Moves as people and programs write them.

use statewise_ricochet::Solution;

#[test]
fn every_spelling_gives_the_same_moves() {
    for text in [
        "B-down B-right S-down R-right R-up",
        "blue down, blue right, silver down, red right, red up",
        "1) blue down 2) blue right 3) grey down 4) red right 5) red up",
        "1. Blue South\n2. Blue East\n3. Black South\n4. Red East\n5. Red North\n",
        "bS bE sS rE rN",
        "BD,BR,SD,RR,RU",
        "1: ↓ blue South 2: → blue East 3: ↓ silver South 4: → red East 5: ↑ red North",
        "B↓ B→ S↓ R→ R↑",
        "blue ⬇️➡️ silver ⬇️ red ➡️⬆️",
        "blue: S E; silver: S; red: E N",
        "blue down and right, then silver down, then red right and up.",
        "blue down (3,4) -> (3,9)\nblue right\nsilver down\nred right\nred up",
    ] {
        let read = text.parse::<Solution>().map(|it| it.to_string());
        assert_eq!(read.as_deref(), Ok("B-down B-right S-down R-right R-up"), "{text}");
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_step() {
    for (text, fault) in [
        ("red up, blue", "step 2: \"blue\" is not a move"),
        ("up", "step 1: \"up\" is not a move"),
        ("red up pink left", "step 2: \"pink\" is not a move"),
        ("red up 7 blue left", "step 2: \"7\" is not a move"),
        ("1: ← red North", "step 1: the arrow points left, but the move goes up"),
    ] {
        let error = text.parse::<Solution>().unwrap_err().to_string();
        assert!(error.starts_with(fault), "{text}: {error}");
    }
}
