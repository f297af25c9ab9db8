//! Each driver, store and thread count gives the reference's answer.

use proptest::prelude::*;
use statewise_core::{AStar, Beam, Bfs, Dfs, IdaStar, Limits, Status, Stop};

use crate::graph::{Graph, seeded, small_graph};

/// No cache, one that must evict all the time, and one with room for everything.
const CACHES: [usize; 3] = [0, 200, 1 << 16];
const THREADS: &[usize] = if cfg!(feature = "threads") { &[1, 2, 5] } else { &[1] };

#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
fn check_bfs(graph: &Graph, starts: &[usize]) {
    for (bitmap, links) in [(false, true), (false, false), (true, true), (true, false)] {
        for &threads in THREADS {
            let search = Bfs::new(graph, starts[0]).also_from(starts[1..].to_vec());
            let search = if bitmap { search.bitmap() } else { search };
            let mut search = if links { search } else { search.without_links() };
            #[cfg(feature = "threads")]
            if threads > 1 {
                search = search.threads(threads);
            }
            graph.assert_shortest(starts, &search.run(&Limits::new()));
        }
    }
}

#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
fn check_a_star(graph: &Graph, starts: &[usize]) {
    for partial in [false, true] {
        for &threads in THREADS {
            let search = AStar::new(graph, starts[0]).also_from(starts[1..].to_vec());
            let mut search = if partial { search.partial_expansion() } else { search };
            #[cfg(feature = "threads")]
            if threads > 1 {
                search = search.threads(threads);
            }
            graph.assert_cheapest(starts, &search.run(&Limits::new()));
        }
    }
}

#[test]
fn bfs_agrees_on_large_graphs() {
    for (seed, goals) in [(1, 1), (2, 1), (3, 0)] {
        check_bfs(&Graph::large(seed, 3, goals), &[0, 1]);
    }
}

#[test]
fn a_star_agrees_on_large_graphs() {
    // Costs for buckets, for buckets that give way to the heap, and for the heap.
    for (seed, max_cost, goals) in [(1, 1, 1), (2, 9, 1), (3, 1500, 1), (4, 100_000, 1), (5, 9, 0)]
    {
        check_a_star(&Graph::large(seed, max_cost, goals), &[0, 1]);
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn bfs_agrees((graph, starts) in small_graph()) {
        check_bfs(&graph, &starts);
    }

    #[test]
    fn a_star_agrees((graph, starts) in small_graph()) {
        check_a_star(&graph, &starts);
    }

    #[test]
    fn ida_star_agrees((graph, starts) in small_graph(), in_place: bool) {
        for cache in CACHES {
            let search = IdaStar::new(&graph, starts[0]).also_from(starts[1..].to_vec()).cache(cache);
            let mut search = if in_place { search.in_place() } else { search };
            graph.assert_cheapest(&starts, &search.run(&Limits::new()));
        }
    }

    #[test]
    fn iterative_deepening_agrees((graph, starts) in small_graph(), in_place: bool) {
        for cache in CACHES {
            let search = Dfs::new(&graph, starts[0]).also_from(starts[1..].to_vec()).cache(cache);
            let search = if in_place { search.in_place() } else { search };
            graph.assert_shortest(&starts, &search.deepening().run(&Limits::new()));
        }
    }

    #[test]
    fn dfs_finds_a_path_if_there_is_one((graph, starts) in small_graph()) {
        for cache in CACHES {
            let outcome = Dfs::new(&graph, starts[0]).cache(cache).run(&Limits::new());
            let is_solvable = graph.least_cost(&starts[..1]).is_some();
            prop_assert_eq!(outcome.status, if is_solvable { Status::Solved } else { Status::Unsolvable });
            outcome.solution.iter().for_each(|path| graph.assert_solves(&starts, path));
        }
    }

    #[test]
    fn depth_limits_lose_no_path_within_them((graph, starts) in small_graph(), depth in 0..4_usize) {
        let fewest = graph.fewest_moves(&starts[..1]);
        let dfs = |cache| Dfs::new(&graph, starts[0]).max_depth(depth).cache(cache).run(&Limits::new());
        let bfs = Bfs::new(&graph, starts[0]).max_depth(depth).run(&Limits::new());
        for outcome in CACHES.map(dfs).into_iter().chain([bfs]) {
            prop_assert_eq!(outcome.solution.is_some(), fewest.is_some_and(|fewest| fewest <= depth));
            if let Some(path) = &outcome.solution {
                graph.assert_solves(&starts, path);
                prop_assert!(path.moves.len() <= depth);
            } else if fewest.is_some() {
                prop_assert_eq!(outcome.status, Status::Stopped(Stop::Exhausted));
                prop_assert_eq!(outcome.lower_bound, Some(depth + 1));
            }
        }
    }

    #[test]
    fn beam_claims_only_what_is_true((graph, starts) in small_graph(), width in 1..4_usize) {
        let least = graph.least_cost(&starts);
        let beam = |width| Beam::new(&graph, starts[0], width).also_from(starts[1..].to_vec()).run(&Limits::new());
        let outcome = beam(width);
        outcome.solution.iter().for_each(|path| graph.assert_solves(&starts, path));
        match outcome.status {
            Status::Optimal | Status::Unsolvable => graph.assert_cheapest(&starts, &outcome),
            Status::Solved => prop_assert!(outcome.solution.is_some() && outcome.lower_bound <= least),
            Status::Stopped(stop) => prop_assert_eq!(stop, Stop::Exhausted),
        }
        let wide = beam(graph.outgoing.len());
        prop_assert_eq!(wide.status == Status::Unsolvable, least.is_none());
        prop_assert_eq!(wide.solution.is_some(), least.is_some());
    }
}
