#pragma once

#include <boost/container/flat_map.hpp>
#include <map>
#include <unordered_map>

#include "domain/extraction/prompts/requests.hpp"
#include "domain/jobs/outcomes.hpp"
#include "domain/jobs/postings/cleaning.hpp"
#include "domain/jobs/questions/posting_extras.hpp"
#include "domain/jobs/questions/posting_lines.hpp"
#include "domain/jobs/questions/templates.hpp"

// What a model is asked about postings, their skill tags and their companies.
namespace winnow::prompts {

using SharedDictionaries = std::shared_ptr<const Dictionaries>;

class SkillTopic final : public Topic {
 public:
  SkillTopic(SharedDictionaries dictionaries, const Templates& templates);

  /// About a job that is stored. Only its category, title, sections and keywords count.
  Question question(const Job& job) const { return question(job, nullptr); }

  /// About a job that is not written yet. It is written with its tags, which spares the database a task and a
  /// second write, or else without them, and gets that task.
  Question question(outcome::Extracted unwritten) const;

  const Prefix& prefix(const Limits& /*limits*/) const override { return prefix_; }
  Size size(Pack pack, const Limits& limits) const override;
  std::string user_text(Pack pack, const Limits& limits) const override;
  Judge judge(Pack pack, const Limits& limits, Origin origin) const override;
  std::optional<Step> next(const Question& question, const Fields& answer,
                           const std::string& model) const override;
  std::optional<Outcome::Result> without_answer(const Question& question) const override;
  Question canary(const Question& like, std::size_t variant) const override;

 private:
  struct Pool {
    std::string line;
    std::size_t tokens = 0;
    boost::container::flat_map<std::string, std::int64_t> ids;  ///< By folded name.
  };

  Question question(const Job& job, std::shared_ptr<const outcome::Extracted> unwritten) const;
  const Pool& pool(std::int64_t category_id) const;

  SharedDictionaries dictionaries_;
  Prefix prefix_;
  std::string digest_;
  std::unordered_map<std::int64_t, Pool> pools_;
};

/// Finds a posting's category by walking down the tree, a request a step.
class CategoryTopic final : public Topic {
 public:
  CategoryTopic(SharedDictionaries dictionaries, const Templates& templates);

  /// The question below `node`, or from the top, for a posting whose answer lacks only its category.
  Question question(const Question& posting, Fields so_far, std::optional<std::int64_t> node = {}) const;

  const Prefix& prefix(const Limits& /*limits*/) const override { return prefix_; }
  Size size(Pack pack, const Limits& limits) const override;
  std::string user_text(Pack pack, const Limits& limits) const override;
  Judge judge(Pack pack, const Limits& limits, Origin origin) const override;
  std::optional<Step> next(const Question& question, const Fields& answer,
                           const std::string& model) const override;
  Question canary(const Question& like, std::size_t variant) const override;

 private:
  struct Branch {
    std::vector<const TreeEntry*> children;
    std::vector<const TreeEntry*> leaves;
  };

  SharedDictionaries dictionaries_;
  Prefix prefix_;
  std::map<std::optional<std::int64_t>, Branch> branches_;  ///< The empty key is the root.
};

class PostingTopic final : public Topic {
 public:
  struct Subject {
    PreparedPosting posting;
    PostingOptions options;
    std::string raw_digest;
    PostingLines lines;      ///< As they are numbered where the context has room for them.
    std::size_t tokens = 0;  ///< Of all that is said then.
    std::shared_ptr<const jobs::OpenExtras> extras;
  };

  PostingTopic(SharedDictionaries dictionaries, const Templates& templates,
               std::shared_ptr<const SkillTopic> skills, PostingExtras extras);

  Question question(PreparedPosting posting, const PostingOptions& options = {}, std::string raw_digest = {},
                    std::shared_ptr<const jobs::OpenExtras> extras = {}) const;

  const Prefix& prefix(const Limits& limits) const override;
  Size size(Pack pack, const Limits& limits) const override;
  std::string user_text(Pack pack, const Limits& limits) const override;
  Judge judge(Pack pack, const Limits& limits, Origin origin) const override;
  std::optional<Step> next(const Question& question, const Fields& answer,
                           const std::string& model) const override;
  Question canary(const Question& like, std::size_t variant) const override;

  /// What follows from a reading, by whichever engine.
  Step after(const Question& question, const Reading& reading, const std::string& model) const;

 private:
  bool shortlists(const Limits& limits) const { return &prefix(limits) != &all_lists_; }
  std::vector<const TreeEntry*> shortlist(const PreparedPosting& posting) const;
  PostingLines lines(const Question& question, const Limits& limits) const;
  std::size_t room(const Limits& limits) const;
  Outcome::Result result_of(const Question& question, const Reading& reading, const std::string& model) const;
  Step with_skills(Outcome::Result result) const;

  SharedDictionaries dictionaries_;
  std::shared_ptr<const CategoryTopic> categories_;
  std::shared_ptr<const SkillTopic> skills_;
  PostingExtras extras_;
  Prefix all_lists_;
  Prefix industries_only_;
  Prefix no_lists_;
  std::string digest_;
};

class CompanyTopic final : public Topic {
 public:
  CompanyTopic(SharedDictionaries dictionaries, const Templates& templates);

  Question question(const std::string& short_name) const { return question_with({short_name}); }
  Question question_with(const CompanyClues& clues) const;

  const Prefix& prefix(const Limits& limits) const override;
  Size size(Pack pack, const Limits& limits) const override;
  Judge judge(Pack pack, const Limits& limits, Origin origin) const override;
  std::optional<Step> next(const Question& question, const Fields& answer,
                           const std::string& model) const override;
  Question canary(const Question& like, std::size_t variant) const override;

 private:
  SharedDictionaries dictionaries_;
  Prefix with_list_;
  Prefix no_list_;
  std::string digest_;
};

/// For one version of the dictionaries, and of the fields that are declared for jobs.
struct Topics {
  explicit Topics(SharedDictionaries from, std::span<const PromptFile> overrides = {},
                  std::span<const providers::Endpoint> endpoints = {},
                  std::optional<declared::Schema> of_jobs = {})
      : dictionaries(std::move(from)),
        templates(overrides),
        job_extras(std::move(of_jobs)),
        extractor(
            std::make_shared<declared::Extractor>(templates.text("fields.txt"), declared::Models(endpoints))),
        skills(std::make_shared<SkillTopic>(dictionaries, templates)),
        postings(std::make_shared<PostingTopic>(dictionaries, templates, skills,
                                                PostingExtras(job_extras, extractor->models()))),
        companies(std::make_shared<CompanyTopic>(dictionaries, templates)) {}

  SharedDictionaries dictionaries;
  Templates templates;
  std::optional<declared::Schema> job_extras;
  std::shared_ptr<const declared::Extractor> extractor;
  std::shared_ptr<const SkillTopic> skills;
  std::shared_ptr<const PostingTopic> postings;
  std::shared_ptr<const CompanyTopic> companies;
};

/// Short and harmless, for canaries.
struct SampleJob {
  const char* title;
  const char* duty;
  const char* requirement;
  const char* company;
};

inline constexpr std::array<SampleJob, 3> sample_jobs{{
    {"会计", "负责日常账务处理和月度报表", "熟悉Excel和财务软件", "招商银行"},
    {"Java开发工程师", "负责后端服务的开发与维护", "熟悉Java和MySQL", "腾讯"},
    {"销售经理", "负责开发新客户并完成销售目标", "有良好的沟通能力", "海尔"},
}};

}  // namespace winnow::prompts
