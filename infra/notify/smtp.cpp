#include "infra/notify/smtp.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include <csignal>

namespace winnow::notify {
namespace {

using alerts::SendResult;
using Security = SmtpSettings::Security;

std::size_t read_mail(char* buffer, std::size_t size, std::size_t count, void* source) {
  auto& rest = *static_cast<std::string_view*>(source);
  const std::size_t copied = rest.copy(buffer, size * count);
  rest.remove_prefix(copied);
  return copied;
}

int is_stopped(void* stop, curl_off_t /*down*/, curl_off_t /*got*/, curl_off_t /*up*/, curl_off_t /*sent*/) {
  return static_cast<int>(static_cast<const std::stop_token*>(stop)->stop_requested());
}

/// With its own signal handling off, as threads require, libcurl leaves this to us.
void block_broken_pipes() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

SendResult send_mail(const SmtpSettings& smtp, const std::string& to, std::string_view mail,
                     std::chrono::seconds timeout, const std::stop_token& stop) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  block_broken_pipes();
  std::array<char, CURL_ERROR_SIZE> detail{};
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> recipients(
      curl_slist_append(nullptr, to.c_str()), curl_slist_free_all);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  if (started != CURLE_OK || !curl || !recipients) return {SendResult::retry, "libcurl did not start"};

  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
  const std::string url =
      fmt::format("{}://{}:{}", smtp.security == Security::tls ? "smtps" : "smtp", smtp.host, smtp.port);
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROXY, "");
  if (smtp.security == Security::starttls) set(CURLOPT_USE_SSL, long{CURLUSESSL_ALL});
  if (!smtp.ca_file.empty()) set(CURLOPT_CAINFO, smtp.ca_file.c_str());
  if (!smtp.user.empty()) {
    set(CURLOPT_USERNAME, smtp.user.c_str());
    set(CURLOPT_PASSWORD, smtp.password.c_str());
  }
  set(CURLOPT_MAIL_FROM, smtp.from.c_str());
  set(CURLOPT_MAIL_RCPT, recipients.get());
  set(CURLOPT_UPLOAD, 1L);
  set(CURLOPT_READFUNCTION, read_mail);
  set(CURLOPT_READDATA, &mail);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_QUICK_EXIT, 1L);  // Or it would wait for a name lookup past the timeout.
  set(CURLOPT_TIMEOUT, static_cast<long>(timeout.count()));
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, is_stopped);
  set(CURLOPT_XFERINFODATA, &stop);
  set(CURLOPT_ERRORBUFFER, detail.data());

  const CURLcode result = curl_easy_perform(curl.get());
  if (result == CURLE_OK) return {};
  long reply = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &reply);
  std::string error = detail[0] != '\0' ? detail.data() : curl_easy_strerror(result);
  if (reply >= 400) error = fmt::format("SMTP {}: {}", reply, error);
  return {reply >= 500 ? SendResult::give_up : SendResult::retry, error};
}

}  // namespace winnow::notify
