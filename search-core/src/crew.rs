//! The threads of one run.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Lanes are stolen whole, so a few for each thread even out uneven work.
const LANES_PER_THREAD: usize = 4;

/// `threads`, with zero standing for all cores.
fn thread_count(threads: usize) -> usize {
    match threads {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        threads => threads,
    }
}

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
    Some(pool.install(move || while_others_stay_awake(|| work(&mut problems))))
}

/// Runs `work` while the pool's other threads poll for its jobs. Left alone they would fall asleep
/// between the phases of a batch, and waking one can take longer than a phase.
fn while_others_stay_awake<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    let (leader, is_over) = (rayon::current_thread_index(), AtomicBool::new(false));
    rayon::scope(|scope| {
        let _end = SetOnDrop(&is_over);
        scope.spawn_broadcast(|_, thread| {
            while Some(thread.index()) != leader && !is_over.load(Relaxed) {
                if rayon::yield_now() != Some(rayon::Yield::Executed) {
                    std::thread::yield_now();
                }
            }
        });
        work()
    })
}

/// Releases the polling threads on a panic too.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
