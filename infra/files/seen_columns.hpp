#pragma once

#include <boost/json/object.hpp>
#include <set>

#include "infra/files/options.hpp"

namespace winnow::files {

/// The keys of some records, in the order in which they first came.
class SeenColumns {
 public:
  void add(const boost::json::object& record) {
    for (const auto& entry : record) {
      if (names_.size() < limits::columns && seen_.emplace(entry.key()).second)
        names_.emplace_back(entry.key());
    }
  }

  const std::vector<std::string>& names() const { return names_; }

 private:
  std::set<std::string> seen_;
  std::vector<std::string> names_;
};

}  // namespace winnow::files
