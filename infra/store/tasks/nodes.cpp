#include "infra/store/tasks/nodes.hpp"

#include <poll.h>
#include <sodium.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <map>

#include "domain/text/digest.hpp"
#include "infra/store/stored_reason.hpp"
#include "infra/store/tasks/tasks.hpp"

namespace winnow::store {
namespace {

/// Empty where /proc does not tell, and then only the lease reveals a death.
std::string own_process_space() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unreadable;
  const std::string pids = std::filesystem::read_symlink("/proc/self/ns/pid", unreadable);
  return boot.empty() || unreadable ? "" : text::digest_of({boot, pids});
}

}  // namespace

std::int64_t random_id() {
  std::uint64_t bits = 0;
  randombytes_buf(&bits, sizeof bits);
  return static_cast<std::int64_t>(bits >> 2) + 1;
}

Node new_node() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return {.id = random_id(),
          .host = host.data(),
          .process_space = own_process_space(),
          .pid = getpid(),
          .name = host.data()};
}

void beat(db::Connection& db, const Node& node) {
  db.transaction([&] {
    db.insert_one("node_beat", {node.id, node.host, node.process_space, node.pid, node.name,
                                db::null_if_empty(node.address), db::null_if_empty(stored_form(node.pause))});
  });
}

std::vector<Node> all_nodes(db::Connection& db) {
  std::vector<Node> nodes;
  for (auto& [id, host, space, pid, silence, name, address, pause] :
       db.rows<Id, Text, Text, std::int64_t, std::int64_t, Text, Text, Text>("node_all")) {
    nodes.push_back(
        {id, host, space, pid, std::chrono::milliseconds(silence), name, address, reason_in(pause)});
  }
  return nodes;
}

bool is_seen_dead(const Node& node, const Node& self) {
  if (self.process_space.empty() || node.process_space != self.process_space) return false;
  // Unlike a signal of 0, this also sees the end of a process that its parent has not yet collected.
  const int process = static_cast<int>(syscall(SYS_pidfd_open, node.pid, 0));
  if (process < 0) return errno == ESRCH;
  pollfd ended{.fd = process, .events = POLLIN};
  const bool dead = poll(&ended, 1, 0) == 1;
  close(process);
  return dead;
}

std::size_t retire_node(db::Connection& db, std::int64_t id, bool crashed, const RetryPolicy& policy) {
  return db.transaction([&] {
    db.execute("node_forget", {{"id", id}});
    return release_tasks(db, {.owner = id, .crashed = crashed}, policy);
  });
}

std::size_t reap_dead_nodes(db::Connection& db, const Node& self,
                            const std::function<bool(const Node&)>& has_lost_lease,
                            const RetryPolicy& policy) {
  std::map<std::int64_t, std::optional<std::chrono::milliseconds>> silences;
  for (const std::int64_t id : db.column<std::int64_t>("node_unknown_owners")) silences[id] = std::nullopt;
  for (const Node& node : all_nodes(db)) {
    if (is_seen_dead(node, self) || has_lost_lease(node)) silences[node.id] = node.silence;
  }
  silences.erase(self.id);
  std::size_t freed = 0;
  for (const auto& dead : silences) {
    // It may have woken since, as while this waits for its locks.
    freed += db.transaction([&] {
      const std::int64_t id = dead.first;
      if (dead.second)
        db.execute("node_forget_if_silent", {{"id", id}, {"silence_ms", dead.second->count()}});
      if (db.value<std::int64_t>("node_count", {{"id", id}}) > 0) return std::size_t{0};
      return release_tasks(db, {.owner = id, .crashed = true}, policy);
    });
  }
  return freed;
}

}  // namespace winnow::store
