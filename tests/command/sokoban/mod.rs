//! `statewise sokoban`, and the levels that its tests share.

mod assistance;
mod collections;
mod from;
mod optimize;
mod output;
mod solve;
mod verify;

use crate::harness::{Run, run_in};

/// Solved by `rRR`.
pub const CORRIDOR: &str = "\
#######
#@ $ .#
#######
";

/// The fewest pushes and the fewest moves need different solutions.
const TRADE_OFF: &str = "\
#######
#     #
#     #
##   ##
#@$ # #
##.   #
#######
";

/// Solved by `R`. Pushing the box anywhere else loses.
const ROOM: &str = "\
######
#    #
#@$. #
#    #
######
";

/// The box starts in a corner.
const UNSOLVABLE: &str = "\
#####
#$@.#
#####
";

/// It has no player.
const BROKEN: &str = "\
#####
# $.#
#####
";

/// Far beyond breadth-first search.
const HARD: &str = "\
################
#@             #
# $ $ $ $ $ $  #
#              #
# $ $ $ $ $ $  #
#              #
#              #
#              #
#  ............#
################
";

fn run(args: &[&str]) -> Run {
    run_on("", args)
}

fn run_on(input: impl AsRef<[u8]>, args: &[&str]) -> Run {
    run_in("sokoban", input, args)
}

/// A .sok file, from each level's title, board and solutions.
fn sok(levels: &[(&str, &str, &[&str])]) -> String {
    let mut text = Vec::new();
    for &(title, board, solutions) in levels {
        text.extend([board, "Title: ", title, "\nAuthor: Ada\n\n"]);
        text.extend(solutions.iter().flat_map(|solution| ["Solution\n", solution, "\n\n"]));
    }
    text.concat()
}
