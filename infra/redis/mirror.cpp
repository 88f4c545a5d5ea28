#include "infra/redis/mirror.hpp"

#include <fmt/core.h>

#include <boost/json/serialize.hpp>

#include "domain/gate/rule_base_json.hpp"
#include "domain/text/digest.hpp"

namespace winnow::redis {
namespace {

std::string addresses_of(const gate::PushInterface& interface) {
  if (interface.urls.empty()) return "kafka:" + interface.topic;
  std::string joined;
  for (const std::string& url : interface.urls) {
    if (!joined.empty()) joined += ',';
    for (const char character : url) joined += character == ',' ? "%2C" : std::string(1, character);
  }
  return joined;
}

}  // namespace

// Installations that share a Redis under different prefixes must not delete each other's keys.
std::string Mirror::own_key(std::string_view name) const {
  const std::string prefixes = text::digest_of({settings_.rules_prefix, settings_.push_prefix});
  return fmt::format("winnow:mirror:{}:{}", prefixes.substr(0, 8), name);
}

void Mirror::set(const gate::RuleBase& base) {
  entries_.clear();
  for (const gate::DataType& type : base.types) {
    entries_[settings_.rules_prefix + type.name] = boost::json::serialize(gate::type_with_rules(base, type));
  }
  for (const gate::PushInterface& interface : base.push_interfaces) {
    entries_.emplace(settings_.push_prefix + interface.name, addresses_of(interface));
  }
  digest_.clear();
  for (const auto& [key, value] : entries_) digest_ = text::digest_of({digest_, key, value});
}

void Mirror::sync() {
  try {
    if (!client_) client_.emplace(settings_);
    if (!is_current()) write();
  } catch (const Error&) {
    client_.reset();
    throw;
  }
}

bool Mirror::is_current() {
  std::vector<std::string> exists{"EXISTS", digest_key_};
  for (const auto& entry : entries_) exists.push_back(entry.first);
  return client_->run(exists).number == std::ssize(exists) - 1 &&
         client_->run({"GET", digest_key_}).text == digest_;
}

void Mirror::write() {
  std::vector<std::string> remove{"DEL", list_key_};
  std::vector<std::string> set{"MSET", digest_key_, digest_};
  std::vector<std::string> list{"SADD", list_key_, digest_key_};
  // If another node writes meanwhile, this attempt comes to nothing, and the next sync sees its keys.
  client_->run({"WATCH", list_key_});
  for (std::string& key : client_->run({"SMEMBERS", list_key_}).texts) remove.push_back(std::move(key));
  for (const auto& [key, value] : entries_) {
    set.insert(set.end(), {key, value});
    list.push_back(key);
  }
  client_->run({"MULTI"});
  for (const auto* command : {&remove, &set, &list}) client_->run(*command);
  client_->run({"EXEC"});
}

}  // namespace winnow::redis
