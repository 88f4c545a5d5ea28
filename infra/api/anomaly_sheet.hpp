#pragma once

#include <boost/json/object.hpp>
#include <string>
#include <vector>

#include "domain/gate/gate.hpp"

namespace winnow::api {

/// Anomalies as rows of a spreadsheet that people read.
class AnomalySheet {
 public:
  /// Throws UsageError unless `language` is en or zh.
  AnomalySheet(std::string language, gate::Gate gate);

  std::vector<std::string> headings() const;

  /// By heading.
  boost::json::object row(const boost::json::object& anomaly) const;

 private:
  std::string word(std::string_view key) const;

  std::string language_;
  gate::Gate gate_;
};

}  // namespace winnow::api
