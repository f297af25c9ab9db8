//! What the machine, or the container, allows: the defaults of `--threads` and `--memory`.

use statewise_puzzles::memory::{self, process_room};

use crate::units::Bytes;

/// The process's own limits count what is reserved, used or not: a stack for each thread, and in
/// glibc a heap for each too. Stacks and heaps may each take one part in so many of the room.
const RESERVED_PARTS: u64 = 8;
const STACK_BYTES: u64 = 2 << 20;

/// Measures the room under the process's limits, and keeps the allocator from wasting it. It has
/// to be called before any thread starts.
pub fn fit_process_limits() {
    if let Some(room) = process_room() {
        restrain_allocator(room / RESERVED_PARTS);
    }
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc's settings have no safe interface")]
fn restrain_allocator(spare: u64) {
    /// Twice the size of a thread's heap, which is what glibc maps in order to align one.
    const HEAP_BYTES: u64 = 128 << 20;
    /// glibc's first value. Left to grow, it keeps the holes of freed tables in the heap.
    const MMAP_THRESHOLD: i32 = 128 << 10;
    let heaps = i32::try_from(1 + spare / HEAP_BYTES).unwrap_or(i32::MAX);
    // SAFETY: `mallopt` takes only numbers, and no other thread is running yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, heaps);
        libc::mallopt(libc::M_MMAP_THRESHOLD, MMAP_THRESHOLD);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn restrain_allocator(_spare: u64) {}

pub fn cores() -> usize {
    statewise_core::thread_count(0).min(most_threads())
}

/// The most threads whose stacks fit under the process's limits.
pub fn most_threads() -> usize {
    let stacks =
        process_room().and_then(|room| usize::try_from(room / RESERVED_PARTS / STACK_BYTES).ok());
    stacks.map_or(usize::MAX, |stacks| stacks.max(1))
}

pub fn memory(asked: Option<Bytes>) -> Bytes {
    Bytes(memory::for_run(asked.map(|bytes| bytes.0)))
}
