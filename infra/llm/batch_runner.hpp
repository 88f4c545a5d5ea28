#pragma once

#include "domain/providers/batch.hpp"
#include "infra/config/ai_settings.hpp"
#include "infra/http/client.hpp"
#include "infra/store/batches.hpp"

namespace winnow::llm {

/// Takes gathered batches to their provider and brings the results back. Every call blocks.
class BatchRunner {
 public:
  using Fetch = std::function<http::Response(http::Request, http::CallOptions)>;

  struct Trouble {
    std::string reason;
    bool needs_person = false;
  };

  BatchRunner(const AiSettings& settings, db::Connection& db, std::int64_t node, Fetch fetch)
      : settings_(settings), db_(db), node_(node), fetch_(std::move(fetch)) {}

  /// Moves each batch as far as it can go now, and returns the worst trouble, if any. Throws db::Error.
  std::optional<Trouble> run();

 private:
  void advance(store::Batch& batch, const providers::Endpoint& endpoint);
  void dissolve(const store::Batch& batch);
  void upload(store::Batch& batch, const providers::Endpoint& endpoint);
  void submit(store::Batch& batch, const providers::Endpoint& endpoint);
  std::string find_submitted(const store::Batch& batch, const providers::Endpoint& endpoint);
  void collect(const store::Batch& batch, const providers::Endpoint& endpoint);
  store::LineResult result_of(const store::Batch& batch, const providers::Endpoint& endpoint,
                              const store::SentLine& line, const http::Response& response);

  /// Gives the body, or throws Trouble.
  std::string call(const providers::Endpoint& endpoint, http::Request request);

  const AiSettings& settings_;
  db::Connection& db_;
  std::int64_t node_;
  Fetch fetch_;

  /// A batch that achieved nothing would only be gathered and refused again at once.
  struct Refusal {
    Trouble trouble;
    int runs_left = 0;
  };
  std::map<std::string, Refusal> refusals_;
};

}  // namespace winnow::llm
