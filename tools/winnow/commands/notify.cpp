#include <iostream>

#include "domain/errors.hpp"
#include "domain/records/submission.hpp"
#include "infra/log.hpp"
#include "infra/notify/audience.hpp"
#include "infra/notify/courier.hpp"
#include "tools/winnow/setup.hpp"

namespace winnow::cli {
namespace {

alerts::Routes routes_named(const alerts::AddressBook& book, const std::vector<std::string>& names) {
  if (names.empty() && book.operators().empty())
    throw UsageError("no operator can be reached: add notify.channels, or name a person");
  alerts::Routes routes = names.empty() ? book.operators() : alerts::Routes();
  for (const std::string& name : names) {
    alerts::Routes found = book.of_person(name);
    if (book.channels().contains("channel:" + name)) found.insert("channel:" + name);
    if (found.empty()) {
      throw UsageError(name +
                       " is neither one of notify.channels nor an enabled person who can be reached. "
                       "A person needs a chat bot, or an e-mail address and notify.smtp");
    }
    routes.merge(found);
  }
  return routes;
}

int test(const Arguments& arguments) {
  Setup setup(arguments, Schema::current);
  const NotifySettings& settings = notify_settings(setup.settings);
  const notify::Audience audience(setup.db, setup.settings);
  notify::Courier courier(settings);
  std::map<std::string, alerts::SendResult> by_address;
  int code = 0;
  for (const std::string& route : routes_named(audience.book, arguments.list("NAME"))) {
    const alerts::Address& address = *audience.book.find(route);
    if (!by_address.contains(address.key())) {
      const std::array notices{audience.wording.of_test(route, records::now_ms())};
      const auto message = next_message(notices, settings.style, limits_of(address.channel).text_bytes);
      by_address[address.key()] = courier.send(address, message).get();
    }
    const alerts::SendResult& delivery = by_address[address.key()];
    const bool was_sent = delivery.result == alerts::SendResult::sent;
    std::cout << route << (was_sent ? ": sent" : ": failed: " + log::redact(delivery.error)) << '\n';
    if (!was_sent) code = 1;
  }
  return code;
}

const Registration notify_group{{.name = "notify", .summary = "Alerts and digests"}};

const Registration notify_testing{{
    .name = "notify test",
    .summary = "Send a test message, and say whether it was taken",
    .examples = "  winnow notify test\n"
                "  winnow notify test wang ops",
    .parameters = {{"NAME", "People or channels (default: all who hear of pauses)", Parameter::Takes::many}},
    .run = test,
}};

}  // namespace
}  // namespace winnow::cli
