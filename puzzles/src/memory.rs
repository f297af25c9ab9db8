//! How much memory the machine, the container and the process allow.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

const KIB: u64 = 1024;

/// A run takes half, which leaves room for the allocator's slack and for other programs.
const MEMORY_SHARE: u64 = 2;

/// For systems without `/proc`.
const ASSUMED_MEMORY: u64 = 4 << 30;

/// The bytes that `ulimit -v` and `ulimit -d` left when this was first asked. An allocation beyond them aborts.
pub fn process_room() -> Option<u64> {
    static ROOM: LazyLock<Option<u64>> = LazyLock::new(|| room_under_limits(read));
    *ROOM
}

/// The bytes for a run: those `asked` for, or else half of what is available, unless the process could not survive it.
pub fn for_run(asked: Option<usize>) -> usize {
    let share = |room| usize::try_from(room / MEMORY_SHARE).unwrap_or(usize::MAX);
    asked.unwrap_or_else(|| share(machine_room(read))).min(process_room().map_or(usize::MAX, share))
}

fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

fn room_under_limits(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let limits = read("/proc/self/limits".as_ref())?;
    let room = |(limit, used)| {
        let limit = number_after(limit, &limits)?;
        let used = read("/proc/self/status".as_ref()).and_then(|text| number_after(used, &text));
        Some(limit.saturating_sub(used.unwrap_or(0) * KIB))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(room)
        .min()
}

/// The least of the free memory and the limits of this process's control groups.
fn machine_room(read: impl Fn(&Path) -> Option<String>) -> u64 {
    let free = read("/proc/meminfo".as_ref()).and_then(|text| number_after("MemAvailable:", &text));
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let group_limits = groups.lines().filter_map(|line| group_limit(line, &read));
    group_limits.chain(free.map(|kib| kib.saturating_mul(KIB))).min().unwrap_or(ASSUMED_MEMORY)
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
    // Past `memory.high` a process is not killed, but slowed to a crawl.
    let (mount, files): (_, &[_]) = if is_version_2 {
        ("/sys/fs/cgroup", &["memory.max", "memory.high"])
    } else if controllers.split(',').any(|controller| controller == "memory") {
        ("/sys/fs/cgroup/memory", &["memory.limit_in_bytes"])
    } else {
        return None;
    };
    let folders = Path::new(group).ancestors().map(|group| Path::new(mount).join(group));
    let paths = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
    paths.filter_map(|path| read(&path)?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FREE: (&str, &str) = ("/proc/meminfo", "MemTotal: 64 kB\nMemAvailable:   8 kB\n");

    fn reader(files: &[(&str, &str)]) -> impl Fn(&Path) -> Option<String> {
        |wanted| files.iter().find(|(path, _)| wanted == Path::new(path)).map(|&(_, it)| it.into())
    }

    #[test]
    fn without_limits_the_free_memory_counts() {
        let limits = ("/proc/self/limits", "Max address space  unlimited  unlimited  bytes\n");
        assert_eq!(room_under_limits(reader(&[limits])), None);
        assert_eq!(machine_room(reader(&[FREE])), 8192);
        assert_eq!(machine_room(reader(&[])), ASSUMED_MEMORY);
    }

    #[test]
    fn each_limit_of_the_process_counts_less_what_is_in_use() {
        let status = ("/proc/self/status", "VmSize:\t 2 kB\nVmData:\t 1 kB\n");
        let room = |limits| room_under_limits(reader(&[status, ("/proc/self/limits", limits)]));
        assert_eq!(room("Max data size  9000  9000\nMax address space  3000  9000\n"), Some(952));
        assert_eq!(room("Max data size  3000  9000\nMax address space  9000  9000\n"), Some(1976));
    }

    fn room_in(groups: &str, files: &[(&str, &str)]) -> u64 {
        machine_room(reader(&[&[FREE, ("/proc/self/cgroup", groups)], files].concat()))
    }

    #[test]
    fn a_groups_throttle_counts() {
        let max = ("/sys/fs/cgroup/mine/memory.max", "7000\n");
        let high = ("/sys/fs/cgroup/mine/memory.high", "6000\n");
        assert_eq!(room_in("0::/mine\n", &[max, high]), 6000);
    }

    #[test]
    fn a_version_2_group_inherits_its_parents_limit() {
        let own = ("/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
        let parent = ("/sys/fs/cgroup/jobs/memory.max", "5000\n");
        assert_eq!(room_in("0::/jobs/mine\n", &[own, parent]), 5000);
    }

    #[test]
    fn a_version_1_container_sees_its_group_as_the_root() {
        let root = ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "4000\n");
        assert_eq!(room_in("5:cpu,cpuacct:/box/1\n4:memory:/box/1\n0::/\n", &[root]), 4000);
    }
}
