//! What the machine, or the container, allows: the defaults of `--threads` and `--memory`.

use std::fs;
use std::path::Path;

use crate::units::{Bytes, KIB};

/// A run takes half, which leaves room for the allocator's slack and for other programs.
const MEMORY_SHARE: u64 = 2;

/// For systems without `/proc`.
const ASSUMED_MEMORY: u64 = 4 << 30;

pub fn cores() -> usize {
    statewise_core::internal::thread_count(0)
}

pub fn safe_memory() -> Bytes {
    let allowed = allowed_memory(|path| fs::read_to_string(path).ok()).unwrap_or(ASSUMED_MEMORY);
    Bytes(usize::try_from(allowed / MEMORY_SHARE).unwrap_or(usize::MAX))
}

/// The least of the free memory, `ulimit -v`, and the limits of this process's control groups.
fn allowed_memory(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let figure = |file: &str, label| number_after(label, &read(file.as_ref())?);
    let free = figure("/proc/meminfo", "MemAvailable:").map(|kib| kib.saturating_mul(KIB));
    let address_space = figure("/proc/self/limits", "Max address space");
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let group_limits = groups.lines().filter_map(|line| group_limit(line, &read));
    group_limits.chain(free).chain(address_space).min()
}

fn number_after(label: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// The memory limit behind one line of `/proc/self/cgroup`, which reads `ID:CONTROLLERS:PATH`.
///
/// Every ancestor of the group limits it too. Walking up also serves a container that sees its
/// own group mounted as the root.
fn group_limit(line: &str, read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
    let is_version_2 = controllers.is_empty();
    let (mount, file) = if is_version_2 {
        ("/sys/fs/cgroup", "memory.max")
    } else if controllers.split(',').any(|controller| controller == "memory") {
        ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
    } else {
        return None;
    };
    let limit = |group| read(&Path::new(mount).join(group).join(file))?.trim().parse().ok();
    Path::new(group).ancestors().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FREE: (&str, &str) = ("/proc/meminfo", "MemTotal: 64 kB\nMemAvailable:   8 kB\n");

    fn allowed(files: &[(&str, &str)]) -> Option<u64> {
        allowed_memory(|wanted| {
            files.iter().find(|(path, _)| wanted == Path::new(path)).map(|&(_, text)| text.into())
        })
    }

    #[test]
    fn without_limits_the_free_memory_counts() {
        let limits = ("/proc/self/limits", "Max address space  unlimited  unlimited  bytes\n");
        assert_eq!(allowed(&[FREE, limits]), Some(8192));
        assert_eq!(allowed(&[]), None);
    }

    #[test]
    fn an_address_space_limit_counts() {
        let limits = ("/proc/self/limits", "Max address space  3000  unlimited  bytes\n");
        assert_eq!(allowed(&[FREE, limits]), Some(3000));
    }

    #[test]
    fn a_version_2_group_inherits_its_parents_limit() {
        let files = [
            FREE,
            ("/proc/self/cgroup", "0::/jobs/mine\n"),
            ("/sys/fs/cgroup/jobs/mine/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "5000\n"),
        ];
        assert_eq!(allowed(&files), Some(5000));
    }

    #[test]
    fn a_version_1_container_sees_its_group_as_the_root() {
        let files = [
            FREE,
            ("/proc/self/cgroup", "5:cpu,cpuacct:/box/1\n4:memory:/box/1\n0::/\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n"),
        ];
        assert_eq!(allowed(&files), Some(4000));
    }
}
