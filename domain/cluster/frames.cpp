#include "domain/cluster/frames.hpp"

#include <boost/describe.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>
#include <boost/mp11/algorithm.hpp>

namespace winnow::prompts {
BOOST_DESCRIBE_STRUCT(AnswerSchema, (), (json, is_strict))
}

namespace winnow::providers {

BOOST_DESCRIBE_STRUCT(Usage, (), (input, cached, cache_writes, output, reasoning))
BOOST_DESCRIBE_STRUCT(RateHints, (),
                      (retry_after_seconds, exhausted_for_seconds, requests_per_minute, tokens_per_minute))
BOOST_DESCRIBE_STRUCT(Concession, (), (field, value))
BOOST_DESCRIBE_STRUCT(Reply, (),
                      (cause, content, reason, usage, rate, about_tokens, context_tokens, prompt_tokens,
                       may_be_billed, concession))

void tag_invoke(const boost::json::value_from_tag& /*tag*/, boost::json::value& value, Cause cause) {
  value = name_of(cause);
}

Cause tag_invoke(const boost::json::value_to_tag<Cause>& /*tag*/, const boost::json::value& value) {
  return cause_named(value.as_string());
}

}  // namespace winnow::providers

namespace winnow::cluster {

namespace json = boost::json;

BOOST_DESCRIBE_STRUCT(Hello, (), (protocol, id, name))
BOOST_DESCRIBE_STRUCT(Member, (), (id, name, address))
BOOST_DESCRIBE_STRUCT(Members, (), (nodes))
BOOST_DESCRIBE_STRUCT(Watch, (), ())
BOOST_DESCRIBE_STRUCT(Report, (), (view))
BOOST_DESCRIBE_ENUM(Control::Action, restart, pause, resume)
BOOST_DESCRIBE_STRUCT(Control, (), (action, target))
BOOST_DESCRIBE_STRUCT(Slots, (), (endpoint, model, calls))
BOOST_DESCRIBE_STRUCT(Offer, (), (endpoints))
BOOST_DESCRIBE_STRUCT(Order, (),
                      (id, endpoint, system, user, max_output_tokens, input_tokens, concessions,
                       answer_schema, members))
BOOST_DESCRIBE_STRUCT(Answer, (), (id, was_made, reply))

namespace {

constexpr std::array<std::string_view, std::variant_size_v<Frame>> names{
    "hello", "members", "watch", "report", "control", "offer", "order", "answer"};

}  // namespace

std::string encode(const Frame& frame) {
  json::object line;
  line[names.at(frame.index())] = std::visit([](const auto& body) { return json::value_from(body); }, frame);
  return json::serialize(line);
}

Frame decode(std::string_view line) {
  json::parse_options options;
  options.allow_invalid_utf8 = true;  // A provider's error may be quoted, whatever its bytes.
  const json::value parsed = json::parse(line, {}, options);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const json::value* body = parsed.as_object().if_contains(names[index]);
    if (body == nullptr) continue;
    return boost::mp11::mp_with_index<names.size()>(index, [&](auto known) {
      return Frame(json::value_to<std::variant_alternative_t<known, Frame>>(*body));
    });
  }
  throw std::runtime_error("its kind is unknown");
}

}  // namespace winnow::cluster
