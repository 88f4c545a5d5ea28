#include "domain/alerts/chat.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "domain/alerts/alert.hpp"
#include "domain/json.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/rate_headers.hpp"
#include "domain/text/encoding.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::alerts {
namespace {

constexpr std::int64_t minute_ms = 60'000;

/// An error code inside a response. The first that fits counts, and one that is not listed is tried again.
struct BotCode {
  Channel channel;
  std::string_view number;
  SendResult::Result result = SendResult::give_up;
  std::int64_t wait_ms = 0;
  std::string_view words;  ///< In the message, where a number has two meanings.
};

constexpr auto codes = std::to_array<BotCode>({
    {Channel::dingtalk, "410100", SendResult::retry, 10 * minute_ms},  // Too fast, and blocked that long.
    {Channel::dingtalk, "130101", SendResult::retry, 10 * minute_ms},
    {Channel::dingtalk, "310000"},  // Keyword, signature, time or IP address.
    {Channel::dingtalk, "300005"},  // Token.
    {Channel::dingtalk, "400101"},
    {Channel::dingtalk, "400102"},  // The bot or group is gone.
    {Channel::dingtalk, "400106"},
    {Channel::dingtalk, "400013"},
    {Channel::dingtalk, "430101"},  // Content.
    {Channel::dingtalk, "430102"},
    {Channel::dingtalk, "430103"},
    {Channel::dingtalk, "430104"},
    {Channel::wecom, "45009", SendResult::retry, minute_ms},
    {Channel::wecom, "93000"},  // URL.
    {Channel::feishu, "11232", SendResult::retry, minute_ms},
    {Channel::feishu, "9499", SendResult::retry, minute_ms, "too many request"},
    {Channel::feishu, "19021"},  // Signature or clock.
    {Channel::feishu, "19022"},  // IP address.
    {Channel::feishu, "19024"},  // Keyword.
    {Channel::feishu, "9499"},   // Body.
});

std::string slack_escaped(std::string text) {
  RE2::GlobalReplace(&text, "&", "&amp;");
  RE2::GlobalReplace(&text, "<", "&lt;");
  RE2::GlobalReplace(&text, ">", "&gt;");
  return text;
}

json::object webhook_body(const Message& message) {
  json::array notices;
  for (const Notice& notice : message.notices) {
    const json::value alert =
        notice.alert_id == 0 ? json::value() : json::value(std::to_string(notice.alert_id));
    notices.push_back(json::object{{"alert_id", alert},
                                   {"event", notice.event},
                                   {"title", notice.title},
                                   {"body", notice.body},
                                   {"link", notice.link}});
  }
  return {{"id", message.id}, {"subject", message.subject}, {"text", message.text}, {"notices", notices}};
}

/// A service may quote the token or the secret that it refuses.
std::string without_secrets(std::string text, const Address& address) {
  static const RE2 token("([^/?&=:@#]{8,})");
  const auto mask = [&](const std::string& secret) {
    if (!secret.empty()) RE2::GlobalReplace(&text, RE2::QuoteMeta(secret), "***");
  };
  mask(address.secret);
  re2::StringPiece url(address.target);
  for (std::string part; RE2::FindAndConsume(&url, token, &part);) mask(part);
  return std::string(text::first_chars(text, 200));
}

SendResult read_status(const Address& address, const http::Response& response, std::int64_t now_ms) {
  static const RE2 slack_error("[a-z_]{1,60}");
  const int status = response.status;
  std::string error = fmt::format("HTTP {}", status);
  if (address.channel == Channel::slack && RE2::FullMatch(response.body, slack_error))
    error += ": " + without_secrets(response.body, address);
  if (status < 500 && status != 408 && status != 429) return {SendResult::give_up, error};
  const double asked = providers::read_rate_headers(response.headers, now_ms / 1'000).retry_after_seconds;
  return {SendResult::retry, error, static_cast<std::int64_t>(std::clamp<double>(asked * 1'000, 0, hour_ms))};
}

}  // namespace

http::Request chat_request(const Address& address, const Message& message, std::int64_t now_ms) {
  http::Request request{"POST", address.target, {{"Content-Type", "application/json; charset=utf-8"}}};
  const bool is_signed = !address.secret.empty();
  const std::string seconds = std::to_string(now_ms / 1'000);
  json::object body;
  switch (address.channel) {
    case Channel::dingtalk:
      if (is_signed) {
        const std::string code =
            text::hmac_sha256(address.secret, fmt::format("{}\n{}", now_ms, address.secret));
        request.url += fmt::format("{}timestamp={}&sign={}", text::contains(request.url, "?") ? '&' : '?',
                                   now_ms, text::percent_encoded(text::base64(code)));
      }
      [[fallthrough]];
    case Channel::wecom:
      body["msgtype"] = "text";
      body["text"].emplace_object()["content"] = message.text;
      break;
    case Channel::feishu:
      if (is_signed) {
        body["timestamp"] = seconds;
        body["sign"] = text::base64(text::hmac_sha256(seconds + '\n' + address.secret, ""));
      }
      body["msg_type"] = "text";
      body["content"].emplace_object()["text"] = message.text;
      break;
    case Channel::slack:
      body = {{"text", slack_escaped(message.text)}, {"mrkdwn", false}, {"unfurl_links", false}};
      break;
    case Channel::webhook:
    case Channel::email:
      body = webhook_body(message);
  }
  request.body = json::serialize(body);
  if (address.channel == Channel::webhook && is_signed) {
    request.headers.emplace_back("X-Winnow-Timestamp", seconds);
    request.headers.emplace_back(
        "X-Winnow-Signature",
        "sha256=" + text::hex(text::hmac_sha256(address.secret, seconds + '.' + request.body)));
  }
  return request;
}

SendResult read_chat_response(const Address& address, const http::Response& response, std::int64_t now_ms) {
  if (response.status == 0)
    return {response.failure == http::Failure::bad_request ? SendResult::give_up : SendResult::retry,
            response.error};
  const bool has_codes = address.channel != Channel::slack && address.channel != Channel::webhook;
  const bool is_feishu = address.channel == Channel::feishu;
  const json::value body = has_codes ? providers::parse_json(response.body) : json::value();
  const std::string number = providers::text_at(body, is_feishu ? "/code" : "/errcode");
  if (number.empty() || number == "0") {
    if (!response.ok()) return read_status(address, response, now_ms);
    if (!has_codes || number == "0") return {};
    return {SendResult::retry, "the answer is not that of this kind of bot"};
  }
  const std::string error = without_secrets(
      fmt::format("error {}: {}", number, providers::text_at(body, is_feishu ? "/msg" : "/errmsg")), address);
  for (const BotCode& code : codes) {
    if (code.channel == address.channel && code.number == number &&
        text::contains(text::ascii_lower(error), code.words))
      return {code.result, error, code.wait_ms};
  }
  return {SendResult::retry, error};
}

}  // namespace winnow::alerts
