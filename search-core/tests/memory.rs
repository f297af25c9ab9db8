//! The memory limit against what is really allocated. One test, since the count is global.

use std::ops::ControlFlow;

use peak_alloc::PeakAlloc;
use statewise_core::{
    AStar, Beam, Bfs, Dfs, Features, Fess, Goal, Limits, Rank, Status, Stop, Successor,
};

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const LIMIT: usize = 12 << 20;
/// For the lists of shards and segments, and the thread pool.
const SLACK: usize = LIMIT / 20;

/// An endless tree whose states own `payload` bytes each.
#[derive(Clone, Copy)]
struct Tree {
    payload: usize,
}

type Node = (u64, Vec<u8>);

impl Successor for Tree {
    type State = Node;
    type Move = u64;
    type Cost = u32;

    fn successors<B>(
        &self,
        from: &Node,
        mut visit: impl FnMut(u64, Node, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let scrambled = (from.0 ^ from.0 >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (1..4).try_for_each(|branch| {
            visit(branch, (scrambled.wrapping_add(branch), vec![0; self.payload]), 1)
        })
    }

    fn heap_bytes(&self, state: &Node) -> usize {
        state.1.capacity()
    }
}

impl Goal for Tree {
    fn is_goal(&self, _: &Node) -> bool {
        false
    }
}

impl Features for Tree {
    type Score = u64;
    type Cell = u64;

    fn score(&self, state: &Node) -> u64 {
        state.0
    }

    fn cell(&self, own: u64, _: u64) -> u64 {
        own % 100
    }
}

impl Rank for Tree {
    fn rank(&self, state: &Node) -> u64 {
        state.0
    }
}

#[test]
fn no_driver_allocates_past_the_limit() {
    type Run = fn(Tree, Node, &Limits) -> Status;
    let drivers: &[(&str, Run)] = &[
        ("bfs", |tree, root, limits| Bfs::new(tree, root).run(limits).status),
        ("bitmap", |tree, root, limits| Bfs::new(tree, root).bitmap().run(limits).status),
        ("a*", |tree, root, limits| AStar::new(tree, root).run(limits).status),
        #[cfg(feature = "threads")]
        ("threaded bfs", |tree, root, limits| Bfs::new(tree, root).threads(2).run(limits).status),
        #[cfg(feature = "threads")]
        ("threaded a*", |tree, root, limits| AStar::new(tree, root).threads(2).run(limits).status),
        ("beam", |tree, root, limits| Beam::new(tree, root, 1000).run(limits).status),
        ("fess", |tree, root, limits| Fess::new(tree, root).run(limits).status),
        ("dfs", |tree, root, limits| Dfs::new(tree, root).cache(LIMIT).run(limits).status),
    ];
    for (name, run) in drivers {
        for payload in [0, 200] {
            let before = ALLOCATOR.current_usage();
            ALLOCATOR.reset_peak_usage();
            let status = run(Tree { payload }, (0, vec![0; payload]), &Limits::new().memory(LIMIT));
            let peak = ALLOCATOR.peak_usage() - before;
            assert_eq!(status, Status::Stopped(Stop::Memory));
            assert!(
                (LIMIT / 4..LIMIT + SLACK).contains(&peak),
                "{name}, payload {payload}: {peak}"
            );
        }
    }
}
