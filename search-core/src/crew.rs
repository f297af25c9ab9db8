//! The threads of one run.

use crate::turns::thread_count;

/// Lanes are stolen whole, so a few for each thread even out uneven work.
const LANES_PER_THREAD: usize = 4;

/// Runs `work` in a pool of `threads`, with a clone of `problem` for each lane. A panic on any
/// thread reaches the caller. Returns `None` if one thread is all that is wanted or available.
pub(crate) fn with_crew<P: Clone + Send, R: Send>(
    threads: usize,
    problem: &P,
    work: impl FnOnce(&mut [P]) -> R + Send,
) -> Option<R> {
    let threads = Some(thread_count(threads)).filter(|&threads| threads > 1)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
    let mut problems = vec![problem.clone(); threads * LANES_PER_THREAD];
    Some(pool.install(move || work(&mut problems)))
}
