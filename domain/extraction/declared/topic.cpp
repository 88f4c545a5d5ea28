#include "domain/extraction/declared/topic.hpp"

#include "domain/extraction/declared/instructions.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/extraction/prompts/wording.hpp"
#include "domain/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/records/submission.hpp"
#include "domain/text/digest.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::declared {
namespace {

using namespace prompts;

/// Models miss more of a longer text, and a shorter one parts facts that belong together.
constexpr std::size_t most_part_tokens = 3'000;
constexpr std::size_t least_part_tokens = 300;
constexpr std::size_t most_topics = 256;

struct Asked {
  Extraction extraction;
  std::vector<Part> parts;
  Finish finish;
};

/// The parts are asked about one after another, and each question carries what the earlier ones found.
struct PartAsked {
  std::shared_ptr<const Asked> asked;
  std::size_t index = 0;
  std::vector<Said> said;
  std::size_t tokens = 0;

  const Document& document() const { return asked->extraction.document(); }
  const Part& part() const { return asked->parts[index]; }
  Checker checker(std::size_t first_line) const {
    return {document(), part(), asked->extraction.parsers(), {first_line}};
  }
};

Topic::Traits traits_for(const std::vector<Field>& fields, const Models& models, TaskKind kind) {
  // A model with so small a context is a local one. It saves no money by packs, and mixes their members up.
  constexpr std::size_t small_context = 8'192;
  const double pack_factor = models.context_tokens <= small_context ? 0 : 2;
  Topic::Traits traits{
      .name = "documents", .kind = kind, .pack_factor = pack_factor, .takes_empty_answers = true};
  for (const Field& field : fields) traits.main_fields.push_back(text::ascii_lower(key_of(field)));
  traits.has_unbounded_answers = has_list(fields);
  traits.whole_fields = traits.main_fields;
  json::object schema = answer_schema(fields);
  schema["properties"] = records::overlaid({{"id", {{"type", "integer"}}}}, schema["properties"].as_object());
  schema["required"].as_array().emplace_back("id");
  traits.answer_schema = {records::text_of(schema), true};
  return traits;
}

/// Whether the answer is about another of the pack.
bool is_mixed_up(const Checker& checker, Pack pack) {
  const auto& missed = checker.missed();
  if (missed.size() <= checker.found()) return false;
  return missed.size() > 1 || std::ranges::any_of(pack, [&](const Question& other) {
           return text::contains(other.text(), missed.front());
         });
}

}  // namespace

class FieldsTopic final : public Topic {
 public:
  FieldsTopic(std::vector<Field> fields, const std::string& about, const std::string& prompt,
              const Models& models, TaskKind kind)
      : Topic(traits_for(fields, models, kind)),
        fields_(std::move(fields)),
        is_numbered_(needs_line_numbers(fields_)) {
    prefix_.text = prompt +
                   (about.empty() ? "" : "\n\nThe documents: " + one_line(about, limits::ask_chars)) +
                   "\n\nFIELDS\n" + instructions_for(fields_, !models.get_json_schema);
    prefix_.tokens = estimate_tokens(prefix_.text);
    digest_ = text::digest_of({prefix_.text});
  }

  std::shared_ptr<const Asked> cut(Extraction extraction, std::size_t context_tokens, Finish finish) const {
    // The rest of the context is for the reply.
    const std::size_t room = (context_tokens - std::min(context_tokens, with_margin(prefix_.tokens))) * 2 / 5;
    auto parts =
        extraction.document().parts(is_numbered_, std::clamp(room, least_part_tokens, most_part_tokens));
    return std::make_shared<const Asked>(Asked{std::move(extraction), std::move(parts), std::move(finish)});
  }

  Question question(PartAsked subject) const {
    subject.said.resize(fields_.size());
    std::string text = shown(subject, 1);
    subject.tokens = estimate_tokens(text) + 3;
    std::string digest = text::digest_of({digest_, text});
    return ask(std::move(subject), std::move(digest), std::move(text));
  }

  const Prefix& prefix(const Limits& /*limits*/) const override { return prefix_; }

  Size size(Pack pack, const Limits& /*limits*/) const override {
    const auto& subject = pack.back().subject<PartAsked>();
    Size size{.input = subject.tokens, .lines = subject.part().size()};
    add_output(size, fields_, pack.size() == 1);
    return size;
  }

  std::string user_text(Pack pack, const Limits& /*limits*/) const override {
    std::string text = fmt::format("{} {}", pack.size(), traits.name);
    for (std::size_t member = 0, line = 1; const Question& question : pack) {
      const auto& subject = question.subject<PartAsked>();
      text.append("\n#")
          .append(std::to_string(++member))
          .append(is_numbered_ ? shown(subject, line) : question.text());
      line += subject.part().size();
    }
    return text;
  }

  // The answer is stored as it was given, and checked again whenever it is used.
  Judge judge(Pack pack, const Limits& /*limits*/, Origin origin) const override {
    return [this, pack, origin](std::size_t member, const Fields& answer) -> Verdict {
      std::size_t first_line = origin.first_line;
      for (const Question& earlier : pack.first(member))
        first_line += earlier.subject<PartAsked>().part().size();
      json::object values;
      for (const std::string& key : traits.main_fields) {
        if (const json::value* value = answer.whole(key); value != nullptr && !value->is_null())
          values[key] = *value;
      }
      if (!origin.alone) {
        Checker checker = pack[member].subject<PartAsked>().checker(first_line);
        std::vector<Said> said(fields_.size());
        checker.check(fields_, values, said);
        if (is_mixed_up(checker, pack)) throw BadAnswer("most of its values are not in this document");
      }
      Fields accepted;
      accepted.put("values", values.empty() ? "{}" : records::text_of(values));
      if (is_numbered_) accepted.put("first_line", static_cast<std::int64_t>(first_line));
      return Accepted{accepted.json()};
    };
  }

  std::optional<Step> next(const Question& question, const Fields& answer,
                           const std::string& model) const override {
    if (!answer.has("values")) return std::nullopt;
    PartAsked subject = question.subject<PartAsked>();
    subject.checker(answer.number("first_line").value_or(1))
        .check(fields_, records::object_in(answer.text("values")), subject.said);
    if (++subject.index < subject.asked->parts.size() && !is_settled(subject.said))
      return this->question(std::move(subject));
    Extraction extraction = subject.asked->extraction;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      const Field& field = fields_[index];
      Said& said = subject.said[index];
      if (field.type == Type::written && !field.many && !said.values.empty() &&
          subject.asked->parts.size() > 1)
        said.findings.push_back(
            {std::string(extract_rule), field.name, gate::Action::flag, Code::written_from_a_part});
      extraction.take_from_model(field, std::move(said), model);
    }
    return subject.asked->finish(std::move(extraction).finish());
  }

  Question canary(const Question& like, std::size_t variant) const override {
    constexpr std::array samples{"The library opens at nine on Monday.", "图书馆周一上午九点开门。",
                                 "It may rain in the north tomorrow."};
    Document document(std::vector<Document::Text>{{"content", samples.at(variant % samples.size())}});
    const Parsers& parsers = like.subject<PartAsked>().asked->extraction.parsers();
    return question({cut({std::make_shared<const Schema>(), std::move(document), parsers}, 0, {})});
  }

 private:
  std::string shown(const PartAsked& subject, std::size_t first_line) const {
    return subject.document().shown(subject.part(), is_numbered_ ? std::optional(first_line) : std::nullopt);
  }

  /// Whether no later part could change any value, as the first that is found counts.
  bool is_settled(const std::vector<Said>& said) const {
    return std::ranges::equal(fields_, said, [](const Field& field, const Said& so_far) {
      if (field.many || so_far.values.empty()) return false;
      if (field.type == Type::boolean) return so_far.values.back().json == true;
      return field.type != Type::passage && field.type != Type::choice && field.type != Type::object;
    });
  }

  std::vector<Field> fields_;
  bool is_numbered_;
  Prefix prefix_;
  std::string digest_;
};

Models::Models(std::span<const providers::Endpoint> endpoints) {
  for (const providers::Endpoint& endpoint : endpoints) {
    if (std::ranges::count(names, endpoint.model) == 0) names.push_back(endpoint.model);
    context_tokens = std::min(context_tokens, endpoint.context_tokens);
    get_json_schema |= endpoint.json_mode && !endpoint.provider->json_schema.empty();
  }
}

/// Null if there is nothing to ask.
std::shared_ptr<const FieldsTopic> Extractor::topic_for(const Extraction& extraction, TaskKind kind) const {
  const std::vector<const Field*> open = extraction.open_fields(models_.names);
  if (open.empty() || extraction.document().texts().empty() || extraction.document().is_too_long())
    return nullptr;
  std::string key(name_of(kind));
  for (const Field* field : open) key += field->digest;
  const std::lock_guard lock(mutex_);
  if (const auto found = topics_.find(key); found != topics_.end()) return found->second;
  if (topics_.size() == most_topics) topics_.clear();
  std::vector<Field> fields = list_of(open, [](const Field* field) { return *field; });
  return topics_[key] = std::make_shared<FieldsTopic>(std::move(fields), extraction.schema().about, prompt_,
                                                      models_, kind);
}

Step Extractor::ask(Extraction extraction, TaskKind kind, Finish finish) const {
  if (const auto topic = topic_for(extraction, kind))
    return topic->question({topic->cut(std::move(extraction), models_.context_tokens, std::move(finish))});
  const Reason why = extraction.document().texts().empty()
                         ? Reason(Code::no_text_to_read)
                         : Reason(Code::text_too_long, limits::document_chars);
  for (const Field* field : extraction.open_fields(models_.names)) extraction.leave(*field, why);
  return finish(std::move(extraction).finish());
}

std::vector<Question> Extractor::questions(Extraction extraction, TaskKind kind) const {
  const auto topic = topic_for(extraction, kind);
  if (!topic) return {};
  const auto asked = topic->cut(std::move(extraction), models_.context_tokens,
                                [](const Result&) { return outcome::Done{}; });
  std::vector<Question> questions;
  questions.reserve(asked->parts.size());
  for (std::size_t index = 0; index < asked->parts.size(); ++index)
    questions.push_back(topic->question({asked, index}));
  return questions;
}

Step extract(Extraction extraction, const Extractor* extractor, TaskKind kind, Finish finish) {
  if (extractor != nullptr) return extractor->ask(std::move(extraction), kind, std::move(finish));
  for (const Field* field : extraction.open_fields({})) extraction.take_from_code(*field);
  return finish(std::move(extraction).finish());
}

std::string version_of(const Schema& schema, std::span<const std::string> models) {
  std::string text = joined(models, "\n");
  for (const std::string& name : schema.from) text.append("\n").append(name);
  for (const Field& field : schema.fields)
    text.append(field.digest)
        .append(field.required ? "!" : " ")
        .append(field.column)
        .append(field.learn ? "+" : " ");
  return text::digest_of({text});
}

}  // namespace winnow::declared
