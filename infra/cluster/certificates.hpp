#pragma once

#include <filesystem>

namespace winnow::cluster {

/// Writes ca.crt, node.crt, node.key, worker.crt and worker.key. Only the node's may serve, and that is how
/// a node is told from a worker. The authority's key is not kept. Throws UsageError rather than replace one.
void make_certificates(const std::filesystem::path& folder);

}  // namespace winnow::cluster
