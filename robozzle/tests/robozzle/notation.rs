//! Programs as text.

use statewise_robozzle::{Action, Instruction, Program};

use crate::refuses;

#[test]
fn every_notation_gives_the_same_program() {
    for text in [
        "_FrL_2|gb||||",
        " \"_F__rL_2|gb\"\n",
        "_F rL _2 | gb",
        "F1: forward, left if red, F2\r\nF2: paint blue if green\r\n",
        "f2: Paint B if G; f1: forward, turn left if red, call f2",
        "```\nF1: forward, left if red, F2\nF2: paint blue if green\n```",
    ] {
        assert_eq!(text.parse::<Program>().unwrap().to_string(), "_FrL_2|gb||||", "{text}");
    }
}

#[test]
fn a_link_is_read_whole_or_in_part() {
    let program: Program = "_FrL_2|gb".parse().unwrap();
    let link = program.link(7);
    let value =
        link.strip_prefix("http://www.robozzle.com/beta/index.html?puzzle=7&program=").unwrap();
    for text in [value, &format!("program={value}"), &format!("{link}&speed=3")] {
        assert_eq!(text.parse(), Ok(program), "{text}");
    }
    assert_eq!((Program::linked_puzzle(&link), Program::linked_puzzle(value)), (Some(7), None));
    refuses::<Program>(
        "http://www.robozzle.com/beta/index.html?puzzle=7",
        "line 1, column 1: the link has no",
    );
}

#[test]
fn a_fault_is_located() {
    refuses::<Program>("_F_X", "line 1, column 4: expected an action");
    refuses::<Program>("_FR_1", "line 1, column 3: expected a condition");
    refuses::<Program>("_F_|", "line 1, column 4: expected an action");
    refuses::<Program>("|||||_F", "line 1, column 6: there are only 5 functions");
    refuses::<Program>(&"_F".repeat(11), "line 1, column 21: F1 has more than 10 instructions");
    refuses::<Program>("F1: left\nF2: left, jump", "line 2, column 11: expected an instruction");
    refuses::<Program>("F1: left; F1: right", "line 1, column 11: F1 is listed twice");
}

#[test]
fn a_program_has_five_functions_of_ten_slots() {
    let call = |function| Instruction { condition: None, action: Action::Call(function) };
    assert_eq!(Program::new(&vec![vec![call(4); 10]; 5]).unwrap().len(), 50);
    for functions in [vec![vec![call(5)]], vec![vec![call(0); 11]], vec![vec![]; 6]] {
        assert!(Program::new(&functions).is_err());
    }
}

#[test]
fn a_link_in_which_the_site_wrote_a_dash_for_an_underscore_is_repaired() {
    let slots = ["_F", "bR", "_5", "b2"];
    let mut repaired = 0;
    for number in 0..slots.len().pow(5) {
        let text: String =
            (0..5).map(|place| slots[number / slots.len().pow(place) % slots.len()]).collect();
        let program: Program = text.parse().unwrap();
        let link = program.link(1);
        repaired += usize::from(link.contains('_'));
        assert_eq!(link.replace('_', "-").parse(), Ok(program), "{text}");
    }
    assert!(repaired > 0);
}

#[test]
fn the_last_as_of_a_link_may_be_cut() {
    for text in ["_F", "_F_1", "_FrL_2|gb", "_2|_3|_4|_5|_F"] {
        let program: Program = text.parse().unwrap();
        let link = program.link(1);
        assert_eq!(link.trim_end_matches('a').parse(), Ok(program), "{link}");
        assert!(link.ends_with('a') || text.len() > 10, "{link}");
    }
}
