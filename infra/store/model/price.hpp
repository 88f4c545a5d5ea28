#pragma once

#include <boost/json/value.hpp>

#include "domain/records/submission.hpp"
#include "infra/config/settings.hpp"
#include "infra/store/chunks.hpp"

namespace winnow::store {

/// What cleaning `total` postings again would cost at the first endpoint, judged by a sample of them:
/// {"tokens", "cost", "currency"}. The cost is null without prices, and the whole is null without a model.
/// `amend` makes the changes that a person is about to make.
boost::json::value price_of_cleaning(db::Connection& db, const Settings& settings, const gate::Gate& gate,
                                     const Ids& sample, std::int64_t total,
                                     const std::function<void(Id, records::Amendments&)>& amend = {});

}  // namespace winnow::store
