//! How much memory there is, and how much of it the process holds.

use std::path::Path;

/// Half of the machine's, or of the container's or the batch job's where that is less.
pub fn default_limit() -> usize {
    const IF_UNKNOWN: u64 = 8 << 30;
    let machine = sysinfo::System::new().ok().and_then(|mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        Some(system.total_memory()).filter(|&bytes| bytes > 0)
    });
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let cgroup = cgroup_limit(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    usize::try_from(machine.unwrap_or(IF_UNKNOWN).min(cgroup) / 2).unwrap_or(usize::MAX / 2)
}

/// The least limit of the process's control groups and of those above them. A group may have no
/// limit file, which sysinfo takes for no limit at all, and a container may see only the lower ones.
pub fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
    let least_above = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let has_memory = controllers.split(',').any(|it| it == "memory");
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            v1 if has_memory => (mount.join(v1), "memory.limit_in_bytes"),
            _ => return None,
        };
        let read = |group| std::fs::read_to_string(root.join(group).join(file)).ok();
        Path::new(group).ancestors().filter_map(|group| read(group)?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(least_above).min()
}

pub fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |memory| memory.physical_mem)
}

/// Hands freed pages back to the system. glibc keeps them for the thread that freed them, so without
/// this a spec on another thread would be charged for all that a greedy one had used.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        #[expect(unsafe_code, reason = "the function takes no pointer, and is safe on any thread")]
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
