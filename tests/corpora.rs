//! The core's drivers on published benchmarks, in the folder that `STATEWISE_DATA` names.

#[path = "../examples/grid/map.rs"]
mod map;
#[path = "../examples/fifteen/puzzle.rs"]
mod puzzle;

use std::path::Path;

use map::{Map, Scenario, octile};
use puzzle::Fifteen;
use statewise_core::{AStar, IdaStar, Limits, astar};

/// Past this many nodes for IDA*, A* needs too much memory for a test.
const A_STAR_UP_TO: u64 = 10_000_000;
/// A debug build takes only some of the puzzles, to save time.
const STRIDE: usize = if cfg!(debug_assertions) { 4 } else { 1 };

fn read(name: &str) -> String {
    let folder = std::env::var_os("STATEWISE_DATA").expect("STATEWISE_DATA names the corpora");
    std::fs::read_to_string(Path::new(&folder).join("core").join(name)).unwrap()
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn korfs_puzzles_have_their_optimal_lengths() {
    let mut listed = 0;
    for row in read("korf100.tsv").lines().skip(1) {
        let [id, tiles, _, optimal, nodes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let Ok(nodes) = nodes.parse::<u64>() else { continue };
        listed += 1;
        if listed % STRIDE != 0 {
            continue;
        }
        let (start, optimal) = (tiles.parse().unwrap(), optimal.parse().ok());
        let ida_star = IdaStar::new(Fifteen, start).without_cycle_check().run(&Limits::new());
        assert_eq!(ida_star.solution.map(|path| path.cost), optimal, "IDA* on {id}");
        if nodes <= A_STAR_UP_TO {
            let a_star =
                AStar::new(Fifteen, start).partial_expansion().threads(2).run(&Limits::new());
            assert_eq!(a_star.solution.map(|path| path.cost), optimal, "A* on {id}");
        }
    }
    assert_eq!(listed, 57);
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn grid_scenarios_have_their_listed_lengths() {
    for (name, count) in [("arena.map", 160), ("den312d.map", 320)] {
        let map = Map::parse(&read(name)).unwrap();
        let scenarios = Scenario::parse_all(&read(&format!("{name}.scen")), &map).unwrap();
        assert_eq!(scenarios.len(), count);
        for scenario in scenarios {
            let Scenario { start, goal, length } = scenario;
            let mut search = astar(
                start,
                |&cell| map.steps(cell),
                |&cell| octile(cell, goal),
                |&cell| cell == goal,
            );
            let cost = search.run(&Limits::new()).solution.unwrap().cost;
            assert!(
                scenario.agrees_with(cost),
                "{name}, {start:?} to {goal:?}: {cost}, not {length}"
            );
        }
    }
}
