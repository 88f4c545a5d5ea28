#pragma once

#include "infra/store/anomalies/anomaly_writing.hpp"

namespace winnow::store {

/// Inside the transaction of their verdicts, once they have their ids. An accepted record with the text of an
/// earlier one under another id gets that id as `reprint_of`, or is its duplicate if its type drops reprints.
void link_reprints(db::Connection& db, Inspections& records);

/// For records that were inspected afresh: gives them the links that their stored verdicts have.
void keep_reprint_links(db::Connection& db, Inspections& records);

}  // namespace winnow::store
