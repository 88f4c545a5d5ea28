#include "domain/extraction/prompts/requests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "domain/errors.hpp"
#include "domain/extraction/prompts/answers_in_reply.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/text/digest.hpp"

namespace winnow::prompts {
namespace {

/// Changes whenever a stored answer would mean something else.
constexpr std::string_view stored_format = "1";

constexpr std::size_t chat_template_tokens = 12;
constexpr std::size_t wrapper_tokens = 4;
constexpr std::size_t wrapper_cap = 32;

/// Line numbers stay short, and a model's attention holds, however large the context is.
constexpr std::size_t most_pack_tokens = 12'000;

/// A member's place, which travels as one number.
struct Place {
  static constexpr std::size_t base = std::size_t{1} << 20U;

  std::size_t member;
  std::size_t members;
  std::size_t first_line;

  std::int64_t packed() const {
    return static_cast<std::int64_t>((first_line * base + members) * base + member);
  }
  static Place of(std::size_t packed) { return {packed % base, packed / base % base, packed / base / base}; }
};

Verdict verdict_of(const Topic::Judge& judge, std::size_t member, const Reply& reply, std::size_t answer) {
  try {
    return judge(member, reply.member(answer));
  } catch (const BadAnswer& bad) {
    return Rejected{bad.what()};
  }
}

}  // namespace

std::string Question::cache_key(std::string_view model) const {
  return text::digest_of({stored_format, model, digest()});
}

std::string Topic::user_text(Pack pack, const Limits& /*limits*/) const {
  auto text = fmt::format("{} {}\n", pack.size(), traits.name);
  for (std::size_t member = 0; member < pack.size(); ++member)
    text += fmt::format("#{} {}\n", member + 1, pack[member].text());
  return text;
}

std::size_t pack_limit(const Question& question, const Limits& limits) {
  const auto scaled = static_cast<std::size_t>(limits.pack_size * question.topic().traits.pack_factor);
  return limits.pack_size <= 1 ? 1 : std::max<std::size_t>(scaled, 1);
}

std::size_t fit(Pack queue, const Limits& limits) {
  if (queue.empty()) return 0;
  const Topic& topic = queue.front().topic();
  const auto most = std::min(queue.size(), pack_limit(queue.front(), limits));
  const auto prefix = topic.prefix(limits).tokens + chat_template_tokens;
  std::size_t input = 0;
  std::size_t output = wrapper_cap;
  for (std::size_t count = 1; count <= most; ++count) {
    const Size size = topic.size(queue.first(count), limits);
    input += size.input;
    output += size.output_cap;
    if (input > most_pack_tokens || output > limits.output_tokens ||
        with_margin(prefix + input) + output > limits.context_tokens)
      return std::max<std::size_t>(count - 1, 1);
  }
  return most;
}

Request request_for(Pack pack, const Limits& limits) {
  const Topic& topic = pack.front().topic();
  const Prefix& prefix = topic.prefix(limits);
  Request request{.system = prefix.text,
                  .user = topic.user_text(pack, limits),
                  .max_output_tokens = wrapper_cap,
                  .system_tokens = prefix.tokens,
                  .expected_output_tokens = wrapper_tokens,
                  .answer_schema = topic.traits.answer_schema,
                  .members = pack.size()};
  request.input_tokens = prefix.tokens + chat_template_tokens + estimate_tokens(request.user);

  // Providers charge about four times as much for output, and little for a cached prefix.
  double total = 0;
  std::size_t line = 1;
  for (std::size_t count = 1; count <= pack.size(); ++count) {
    const Size size = topic.size(pack.first(count), limits);
    request.max_output_tokens += size.output_cap;
    request.expected_output_tokens += size.expected_output;
    total += request.shares.emplace_back(size.input + 4 * size.expected_output);
    request.places.push_back(Place{count - 1, pack.size(), line}.packed());
    line += size.lines;
  }
  for (auto& share : request.shares) share /= total;

  const auto input = with_margin(request.input_tokens);
  if (input + request.expected_output_tokens > limits.context_tokens)
    throw UsageError(fmt::format("a context of {} tokens is too small: a request about {} needs {}",
                                 limits.context_tokens, topic.traits.name,
                                 input + request.max_output_tokens));
  request.max_output_tokens =
      std::min({request.max_output_tokens, limits.output_tokens, limits.context_tokens - input});
  return request;
}

std::vector<Verdict> split(Pack pack, const Limits& limits, std::string_view reply) {
  const Topic& topic = pack.front().topic();
  const Reply answers(reply, pack.size(), topic.traits);
  const auto judge = topic.judge(pack, limits, {.alone = pack.size() == 1});
  std::vector<Verdict> verdicts;
  verdicts.reserve(pack.size());
  for (std::size_t member = 0; member < pack.size(); ++member)
    verdicts.push_back(verdict_of(judge, member, answers, member));
  return verdicts;
}

Verdict split_member(const Question& question, std::int64_t place, const Limits& limits,
                     std::string_view reply) {
  const auto [member, members, first_line] = Place::of(static_cast<std::size_t>(place));
  if (member >= members) return Rejected{"the request had no such member"};
  const Pack pack(&question, 1);
  const Topic& topic = pack.front().topic();
  const auto judge = topic.judge(pack, limits, {members == 1, first_line});
  return verdict_of(judge, 0, Reply(reply, members, topic.traits), member);
}

std::optional<Step> step_after(const Question& question, std::string_view accepted,
                               const std::string& model) {
  const auto answer = Fields::from_json(accepted);
  return answer ? question.topic().next(question, *answer, model) : std::nullopt;
}

}  // namespace winnow::prompts
