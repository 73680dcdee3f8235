//! How much memory there is, and how much of it the process holds.

/// Half of the machine's, or the container's where that is less.
pub fn default_limit() -> usize {
    const IF_UNKNOWN: u64 = 8 << 30;
    let total = sysinfo::System::new().ok().and_then(|mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
        Some(system.cgroup_limits().map_or(machine, |limits| limits.total_memory))
    });
    usize::try_from(total.unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 2)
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
