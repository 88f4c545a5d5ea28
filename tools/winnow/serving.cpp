#include "tools/winnow/serving.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

#include "domain/errors.hpp"
#include "domain/reasons/codes.hpp"
#include "domain/text/utf8.hpp"
#include "infra/log.hpp"
#include "infra/store/admin/people.hpp"
#include "tools/winnow/console_files.hpp"
#include "tools/winnow/inspector_routes.hpp"

namespace winnow::cli {
namespace {

using namespace std::chrono_literals;

/// Empty while another program has the address.
std::string listen_if_free(api::Service& service) {
  try {
    return service.listen(HttpSettings::default_listen);
  } catch (const UsageError& error) {
    if (error.reason.code != Code::address_in_use) throw;
    return {};
  }
}

}  // namespace

Serving::Serving(Setup& setup, Engine& engine)
    : setup_(setup), service_(setup.settings, setup.database, [&](api::Router& router) {
        add_inspector_routes(router, engine, setup.database, setup.settings.ai.company_profiles);
        router.serve_files(console_file);
      }) {
  const auto& chosen = setup.settings.http.listen;
  if (const std::string url = chosen ? service_.listen(*chosen) : listen_if_free(service_); !url.empty()) {
    announce(url, setup.db);
    return;
  }
  log::warning("{} is taken, so the API and the console start once it is free. Choose another with --listen",
               HttpSettings::default_listen);
  waiter_ = std::jthread([this](const std::stop_token& stop) { wait_for_default_address(stop); });
}

void Serving::announce(const std::string& url, db::Connection& db) {
  const HttpSettings& http = setup_.settings.http;
  const bool is_local = text::contains(url, "://127.") || text::contains(url, "://[::1]");
  if (!is_local && http.certificate.empty() && !http.public_url.starts_with("https:"))
    log::warning(
        "passwords and tokens will cross the network unencrypted; set http.certificate and http.key");
  log::info("listening on {}", url);
  if (store::has_admin(db)) return;
  // Not through the log, which others may be able to read.
  std::cout << "Open this link to make the first admin. It works once, until Winnow stops:\n"
            << (http.public_url.empty() ? url : http.public_url)
            << "/#/setup?secret=" << service_.setup_secret() << '\n'
            << std::flush;
}

void Serving::wait_for_default_address(const std::stop_token& stop) try {
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(100ms);
    if (const std::string url = listen_if_free(service_); !url.empty()) {
      db::Connection db(setup_.database);
      announce(url, db);
      return;
    }
  }
} catch (const std::exception& error) {
  log::error("starting the API: {}", error.what());
}

}  // namespace winnow::cli
