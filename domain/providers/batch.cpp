#include "domain/providers/batch.hpp"

#include <fmt/core.h>

#include "domain/json.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/providers/request.hpp"
#include "domain/text/ascii.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

namespace winnow::providers {
namespace {

// A boundary counts only at the start of a line, and every line of the file starts with a brace.
constexpr std::string_view boundary = "winnow-batch-boundary";

RemoteBatch batch_in(const json::value& fields) {
  const std::string status = text_at(fields, "/status");
  RemoteBatch batch{.id = text_at(fields, "/id"),
                    .input_file = text_at(fields, "/input_file_id"),
                    .created_at = static_cast<std::int64_t>(std::min(number_at(fields, "/created_at"), 1e15)),
                    .has_ended = status == "completed" || status == "failed" || status == "expired" ||
                                 status == "cancelled"};
  for (const char* pointer : {"/output_file_id", "/error_file_id"}) {
    if (std::string file = text_at(fields, pointer); !file.empty())
      batch.result_files.push_back(std::move(file));
  }
  if (status == "failed") {
    const std::string message = text::storable(text_at(fields, "/errors/data/0/message"));
    batch.failure = message.empty() ? "no reason was given" : text::first_chars(message, 200);
  }
  return batch;
}

}  // namespace

BatchUpload::BatchUpload(const Endpoint& endpoint, std::vector<Concession> concessions)
    : endpoint_(&endpoint),
      concessions_(std::move(concessions)),
      form_(
          fmt::format("--{0}\r\nContent-Disposition: form-data; name=\"purpose\"\r\n\r\nbatch\r\n"
                      "--{0}\r\nContent-Disposition: form-data; name=\"file\"; filename=\"winnow.jsonl\"\r\n"
                      "Content-Type: application/octet-stream\r\n\r\n",
                      boundary)) {}

void BatchUpload::add(std::int64_t call, std::string_view chat_body) {
  json::value body = parse_json(chat_body);
  concede(body.as_object(), concessions_);
  if (!endpoint_->batch_model.empty()) body.at("model") = endpoint_->batch_model;
  form_ += fmt::format(R"({{"custom_id":"{}","method":"POST","url":"{}","body":)", call,
                       endpoint_->provider->batch_url);
  text::append_json(form_, body);
  form_ += "}\n";
}

http::Request BatchUpload::finish() && {
  form_ += fmt::format("\r\n--{}--\r\n", boundary);
  http::Request request = api_request(*endpoint_, "POST", "/files", std::move(form_));
  request.headers.front() = {"Content-Type", fmt::format("multipart/form-data; boundary={}", boundary)};
  return request;
}

http::Request create_batch_request(const Endpoint& endpoint, const std::string& file_id,
                                   std::int64_t our_id) {
  json::object body{
      {"input_file_id", file_id}, {"endpoint", endpoint.provider->batch_url}, {"completion_window", "24h"}};
  body["metadata"].emplace_object()["winnow_batch"] = std::to_string(our_id);
  return api_request(endpoint, "POST", "/batches", json::serialize(body));
}

RemoteBatch read_batch(std::string_view body) {
  return batch_in(parse_json(body));
}

BatchPage read_batch_page(std::string_view body) {
  const json::value fields = parse_json(body);
  BatchPage page{.has_more = is_true_at(fields, "/has_more")};
  for (const auto& batch : list_at(fields, "/data")) page.batches.push_back(batch_in(batch));
  return page;
}

void read_batch_results(std::string_view file, std::map<std::int64_t, http::Response>& by_call) {
  for (const std::string_view text : text::split(file, '\n')) {
    const json::value line = parse_json(text);
    const auto call = text::parse_number<std::int64_t>(text_at(line, "/custom_id")).value_or(0);
    if (const double status = number_at(line, "/response/status_code"); status >= 100 && status < 600) {
      by_call[call] = {static_cast<int>(status), {}, json::serialize(value_at(line, "/response/body"))};
    } else if (line.is_object() && !text_at(line, "/error/code").starts_with("batch_")) {
      by_call[call] = {400, {}, std::string(text)};
    }
  }
}

}  // namespace winnow::providers
