#pragma once

#include <memory>
#include <vector>

#include "domain/records/stored.hpp"

namespace re2 {
class RE2;
}

namespace winnow::records {

/// Looks for words in a record's values and its id, in any letter case, however its JSON spells them.
class ValueSearch {
 public:
  explicit ValueSearch(const std::vector<std::string>& words);

  bool finds_all(const AcceptedRecord& record) const;

 private:
  std::vector<std::shared_ptr<const re2::RE2>> words_;
};

}  // namespace winnow::records
