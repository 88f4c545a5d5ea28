// Rows are made on one thread and freed on another, which glibc's allocator is slow at. These options keep
// jemalloc's own memory small: few arenas, small thread caches, and freed pages returned within a second.
extern "C" {
const char* malloc_conf =
    "narenas:2,tcache_max:4096,dirty_decay_ms:500";  // NOLINT(misc-use-internal-linkage)
}
