#include <fmt/core.h>

#include <ctime>
#include <iostream>

#include "domain/gate/gate.hpp"
#include "domain/records/site_furniture.hpp"
#include "infra/files/reader.hpp"
#include "tools/winnow/arrival_options.hpp"

namespace winnow::cli {
namespace {

int suggest_rules(const Arguments& arguments) {
  const gate::Gate gate(rules_from(arguments));
  gate::Arrival arrival = arrival_from(arguments, gate.rule_base());
  arrival.now = std::time(nullptr);
  const auto options = read_options(arguments, gate.rule_base(), arrival.type);
  records::FurnitureFinder finder;
  for (const std::string& path : arguments.list("FILE")) {
    files::Reader reader(path, options);
    while (auto item = reader.next()) {
      if (item->problem.empty()) finder.add(gate.judge(std::move(item->record), arrival));
    }
  }
  const auto furniture = finder.found();
  std::cout << records::rules_against(furniture);
  fmt::print(stderr, "Recurring title tails and lines: {}. Read each rule before you use it.\n",
             furniture.size());
  return 0;
}

const Registration rules_suggesting({
    .name = "rules suggest",
    .summary =
        "Find title tails and lines that recur across a site's records, and print rules that delete them",
    .examples = "  winnow rules suggest news.jsonl --type news > furniture.yaml",
    .parameters = with_judging_parameters(),
    .run = suggest_rules,
});

}  // namespace
}  // namespace winnow::cli
