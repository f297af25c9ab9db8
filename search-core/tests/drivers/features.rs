//! Feature-space search is complete whatever its features, and follows its advisors.

use proptest::prelude::*;
use statewise_core::{ChoiceOf, Features, Fess, Limits, Status, Stop};

use crate::graph::{Edge, Graph, seeded, small_graph};

impl Features for Graph {
    type Score = Option<u32>;
    type Cell = Option<u32>;

    fn score(&self, &node: &usize) -> Option<u32> {
        self.estimates[node]
    }

    fn cell(&self, _: Option<u32>, best: Option<u32>) -> Option<u32> {
        best.map(|best| best % 3)
    }

    /// Free edges are advised.
    fn advise(&self, _: &usize, choices: &mut [ChoiceOf<Self>]) {
        for choice in choices {
            choice.weight = u16::from(choice.step.cost > 0);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn it_finds_a_path_if_there_is_one_and_can_be_resumed((graph, starts) in small_graph()) {
        let search = || Fess::new(graph.clone(), starts[0]).also_from(starts[1..].to_vec());
        let outcome = search().run(&Limits::new());
        let is_solvable = graph.least_cost(&starts).is_some();
        prop_assert_eq!(outcome.status, if is_solvable { Status::Solved } else { Status::Unsolvable });
        outcome.solution.iter().for_each(|path| graph.assert_solves(&starts, path));

        let mut resumed = search();
        let mut runs = std::iter::repeat_with(|| resumed.run(&Limits::new().nodes(1)));
        let last = runs.find(|run| run.status != Status::Stopped(Stop::Nodes)).unwrap();
        prop_assert_eq!((last.solution, last.stats.nodes), (outcome.solution, outcome.stats.nodes));
    }
}

/// A hub with 200 spokes. The worst-scoring one leads on to the goal, and costs `last_cost`.
fn hub(last_cost: u32) -> Graph {
    let spoke = |to| Edge { from: 0, to, cost: if to == 200 { last_cost } else { 1 } };
    let edges: Vec<_> =
        (1..=200).map(spoke).chain([Edge { from: 200, to: 201, cost: 0 }]).collect();
    let mut graph = Graph::new(&edges, vec![201], &[0; 202]);
    graph.estimates = (0..202).map(|node| Some(node % 201 + 1)).collect();
    graph
}

#[test]
fn moves_that_were_not_kept_at_first_are_played_in_the_end() {
    let outcome = Fess::new(hub(1), 0).run(&Limits::new());
    assert_eq!((outcome.solution.unwrap().states, outcome.stats.nodes), (vec![0, 200, 201], 201));
}

#[test]
fn an_advised_move_goes_before_better_scoring_ones() {
    assert_eq!(Fess::new(hub(0), 0).run(&Limits::new()).stats.nodes, 2);
}

#[test]
fn a_stopped_search_gives_the_way_to_its_best_score() {
    let edges: Vec<_> = (0..5).map(|from| Edge { from, to: from + 1, cost: 1 }).collect();
    let mut graph = Graph::new(&edges, vec![5], &[0; 6]);
    graph.estimates = [9, 7, 3, 8, 1, 0].map(Some).to_vec();
    let mut search = Fess::new(graph, 0);
    assert_eq!(search.run(&Limits::new().nodes(4)).status, Status::Stopped(Stop::Nodes));
    assert_eq!(search.closest().unwrap().states, [0, 1, 2]);
}
