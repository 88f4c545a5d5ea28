#include "actors/children.hpp"
#include "actors/pipeline/dispatch.hpp"
#include "actors/runtime/spawn.hpp"

namespace winnow {
namespace {

/// Has each row's kind check it, and passes it on to the writer or the model.
class Validator {
 public:
  using Protocol = ValidatorActor;

  Validator(Self<Protocol> /*self*/, Context& context) : context_(context) {}

  void on(Claimed& claimed) {
    Claim& claim = claimed.claim;
    prompts::Step step = work_of(claim.kind).check(claim, claimed.row, *claimed.against);
    pass_on(context_, std::move(claim), std::move(step));
  }

 private:
  Context& context_;
};

Child checking_child(Context& context, std::string name, Address<ValidatorActor>& address) {
  const auto publish = [&address](const ValidatorActor& handle) { address.set(handle); };
  return holding_claims(context, make_child<Validator, pooled>(std::move(name), publish, std::ref(context)));
}

}  // namespace

Child validator_child(Context& context) {
  auto& address = context.validators.emplace_back();
  return checking_child(context, "validator-" + std::to_string(context.validators.size()), address);
}

Child company_enricher_child(Context& context) {
  return checking_child(context, "company-enricher", context.enricher);
}

}  // namespace winnow
