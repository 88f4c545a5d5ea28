#include "infra/notify/courier.hpp"

#include "domain/alerts/chat.hpp"
#include "domain/alerts/mail.hpp"
#include "domain/records/submission.hpp"
#include "infra/notify/smtp.hpp"

namespace winnow::notify {
namespace {

constexpr std::size_t most_mailings = 4;

}  // namespace

bool Courier::has_room_for(const alerts::Address& address) {
  mailings_.remove_if([](const Mailing& mailing) { return mailing.is_done.load(); });
  return address.channel != alerts::Channel::email || mailings_.size() < most_mailings;
}

std::future<alerts::SendResult> Courier::send(const alerts::Address& address,
                                              const alerts::Message& message) {
  const auto promise = std::make_shared<std::promise<alerts::SendResult>>();
  auto delivery = promise->get_future();
  const std::int64_t now_ms = records::now_ms();
  if (address.channel == alerts::Channel::email) {
    const SmtpSettings& smtp = settings_.smtp.value();
    Mailing& mailing = mailings_.emplace_back();
    mailing.thread = std::jthread(
        [&smtp, &mailing, promise, to = address.target,
         mail = mail_text(smtp.from, address.target, message, now_ms)](const std::stop_token& stop) {
          promise->set_value(send_mail(smtp, to, mail, timeout, stop));
          mailing.is_done = true;
        });
    return delivery;
  }
  if (!client_) client_.emplace();
  client_->send(chat_request(address, message, now_ms),
                {.timeout_seconds = timeout.count(), .max_body_bytes = 1 << 20, .at_most_once = true},
                [promise, address, now_ms](const http::Response& response) {
                  promise->set_value(read_chat_response(address, response, now_ms));
                });
  return delivery;
}

}  // namespace winnow::notify
