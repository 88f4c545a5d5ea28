#include "actors/children.hpp"
#include "actors/runtime/spawn.hpp"
#include "domain/errors.hpp"
#include "domain/tasks/answers.hpp"

namespace winnow {
namespace {

class Validator {
 public:
  using Protocol = ValidatorActor;

  Validator(Self<Protocol> /*self*/, Context& context) : context_(context) {}

  void on(PostingClaimed& posting) {
    const PostingOptions& options = context_.settings.postings.options;
    if (auto reason = discard_reason(posting.raw, options)) {
      return end(posting, outcome::Discarded{std::move(*reason), {.raw_digest = posting.raw_digest}});
    }
    const auto dictionaries = context_.dictionaries.load();
    PreparedPosting prepared = prepare_posting(posting.raw, *dictionaries, options);
    if (context_.run.engine == PostingEngine::model) {
      context_.ai_caller.send(
          Ask{posting.claim, std::move(prepared), options, std::move(posting.raw_digest)});
      return;
    }
    try {
      end(posting, outcome_of(prepared, read_builtin(prepared, *dictionaries),
                              {Decider::builtin, "", posting.raw_digest}, *dictionaries, options));
    } catch (const UsageError& unplaced) {
      end(posting, outcome::Failed{unplaced.what()});
    }
  }

 private:
  void end(const PostingClaimed& posting, Outcome::Result result) const {
    context_.writer.send(Outcome{posting.claim, std::move(result)});
  }

  Context& context_;
};

}  // namespace

Child validator_child(Context& context) {
  auto& address = context.validators.emplace_back();
  return holding_claims(
      context, make_child<Validator, pooled>(
                   "validator-" + std::to_string(context.validators.size()),
                   [&address](const ValidatorActor& handle) { address.set(handle); }, std::ref(context)));
}

}  // namespace winnow
