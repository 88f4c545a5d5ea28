#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "domain/gate/judgement.hpp"

namespace winnow::records {

/// A title tail or a line that recurs across one site's records.
struct Furniture {
  enum class Place { title_tail, line };

  std::string site;
  Place place;
  std::string text;  ///< A tail has its separator.
  std::size_t records = 0;
  std::size_t site_records = 0;
  std::vector<std::string> examples;  ///< The titles of records that have it, or their URLs.
};

class FurnitureFinder {
 public:
  struct Page {
    std::string_view title;
    std::string_view content;
    std::string_view url;
  };

  /// A page that repeats an earlier one is passed over.
  void add(const std::string& site, const Page& page);

  /// As the rules have left it, since what they already remove needs no new rule.
  void add(const gate::Judgement& judgement);

  /// What at least five of a site's records, and a fifth of them, have. In the order in which to delete them.
  std::vector<Furniture> found() const;

 private:
  struct Sightings {
    std::size_t records = 0;
    std::vector<std::string> examples;
  };
  using Candidates = std::unordered_map<std::string, Sightings>;

  struct Site {
    std::size_t records = 0;
    Candidates tails;
    Candidates lines;
  };

  void count(Candidates& candidates, std::string_view text, std::string_view example);
  void forget_rare();

  std::map<std::string, Site> sites_;
  std::unordered_set<std::size_t> seen_;
  std::size_t candidates_ = 0;
};

/// As the API and a rules file take it.
boost::json::object rule_against(const Furniture& furniture);

/// A rules file with a rule to delete each, under a comment with its examples.
std::string rules_against(const std::vector<Furniture>& furniture);

}  // namespace winnow::records
