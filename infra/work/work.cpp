#include "infra/work/work.hpp"

#include "domain/jobs/questions/topics.hpp"

namespace winnow {
namespace {

PerKind<const Work*>& registry() {
  static auto works = [] {
    PerKind<const Work*> shipped{};
    for (const auto& some : {job_works(), record_works()}) {
      for (const Work* work : some) shipped[work->traits.kind] = work;
    }
    return shipped;
  }();
  return works;
}

}  // namespace

records::ExtractionContext CheckContext::for_extraction(const Claim& claim) const {
  return {gate, claim.dictionaries, topics ? topics->extractor : nullptr, learned};
}

std::size_t Work::capacity(const Settings& /*settings*/, const RunOptions& run) const {
  return run.engine == PostingEngine::model ? 256 : 0;
}

bool Work::proves_writable(const Outcome& outcome) const {
  const auto* done = std::get_if<outcome::Done>(&outcome.result);
  return done != nullptr && (done->product.has_value() || outcome.claim.inspection);
}

const Work& work_of(TaskKind kind) {
  return *registry()[kind];
}

void register_work(const Work& work) {
  registry()[work.traits.kind] = &work;
}

}  // namespace winnow
