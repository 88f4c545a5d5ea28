#include "infra/store/records/duplicates.hpp"

#include <fmt/core.h>

#include <iostream>

#include "infra/files/writer.hpp"
#include "tools/winnow/file_options.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

using Step = store::DuplicateChange::Step;

std::vector<Parameter> with_filters(std::vector<Parameter> parameters) {
  parameters.insert(parameters.end(), {{"--type", "Only of this data type"},
                                       {"--site", "Only from this domain or site"},
                                       {"--person", "Only this person's"}});
  return parameters;
}

store::DuplicateFilter filter_of(const Arguments& arguments) {
  return {arguments.text("--type"), arguments.text("--site"), arguments.text("--person")};
}

int export_duplicates(const Arguments& arguments) {
  Setup setup(arguments, Schema::existing);
  files::Writer writer(std::cout, output_format(arguments), store::duplicate_keys());
  store::for_each_duplicate(setup.db, filter_of(arguments),
                            [&](const boost::json::object& duplicate) { writer.write(duplicate); });
  writer.finish();
  return 0;
}

int change(Step step, const Arguments& arguments) {
  store::DuplicateChange wanted{.step = step, .filter = filter_of(arguments)};
  const bool has_filter = wanted.filter.type || wanted.filter.site || wanted.filter.person;
  if (arguments.has("ID") == (has_filter || arguments.has("--all")))
    throw UsageError("give the duplicates' ids, or else --type, --site, --person or --all");
  if (arguments.has("ID")) wanted.ids = arguments.numbers("ID");
  Setup setup(arguments, Schema::existing);
  const std::int64_t count = store::change_duplicates(setup.db, local_user(), wanted).changed;
  std::cout << (count == 0
                    ? "No duplicate matches. `winnow export duplicates` lists them.\n"
                    : fmt::format("{} duplicate(s) will be {}, by a running daemon or else by `winnow run "
                                  "--until-idle`.\n",
                                  count, step == Step::send ? "sent" : "checked again"));
  return 0;
}

Command step_command(Step step, const std::string& name, std::string summary) {
  return {
      .name = "duplicates " + name,
      .summary = std::move(summary),
      .examples = fmt::format("  winnow duplicates {0} 17 42\n  winnow duplicates {0} --type forum", name),
      .parameters =
          with_filters({{"ID", "The ids that `winnow export duplicates` gives", Parameter::Takes::many},
                        {"--all", "Every duplicate", Parameter::Takes::nothing}}),
      .run = std::bind_front(change, step)};
}

const Registration duplicates_exporting{{
    .name = "export duplicates",
    .summary = "The rows that were held back as duplicates, newest first, each with its original",
    .examples = "  winnow export duplicates --type wechat --format csv > duplicates.csv",
    .parameters = with_filters({output_format_parameter()}),
    .run = export_duplicates,
}};

const Registration duplicates_group{
    {.name = "duplicates", .summary = "Send duplicates after all, or judge them again"}};
const Registration duplicates_sending{
    step_command(Step::send, "send", "Send duplicates after all, each with an id of its own")};
const Registration duplicates_checking{
    step_command(Step::check, "check", "Judge duplicates again, and send those that are no true repeats")};

}  // namespace
}  // namespace winnow::cli
