#pragma once

#include "infra/store/anomalies/anomalies.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

struct AnomalyIds {
  Ids ids;
  std::string next;
};

/// One page, as `list_anomalies` has it.
AnomalyIds search_anomalies(db::Connection& db, const Viewer& viewer, AnomalyFilter filter,
                            std::string_view cursor, std::size_t count);

struct AnomalyCount {
  std::int64_t count = 0;
  bool is_whole = true;  ///< Else counting stopped after a moment, and there may be more.
};

AnomalyCount count_anomalies(db::Connection& db, const Viewer& viewer, const AnomalyFilter& filter);

/// As winnow_anomaly_label holds it. `column` is one of winnow_anomaly, or "rule_id".
std::string anomaly_label(std::string_view column, std::string_view value);

/// The parameters of {anomalies_chosen}.
db::Params chosen_anomalies(const Viewer& viewer, std::span<const std::int64_t> ids);

}  // namespace winnow::store
