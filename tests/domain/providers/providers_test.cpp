#include <catch2/catch.hpp>
#include <random>

#include "domain/providers/batch.hpp"
#include "domain/providers/batch_queue.hpp"
#include "domain/providers/json.hpp"
#include "domain/providers/provider.hpp"
#include "domain/providers/request.hpp"
#include "domain/text/utf8.hpp"

using namespace winnow;
using namespace winnow::providers;
using Catch::Contains;

namespace {

constexpr std::int64_t now = 1'800'000'000;  // Fri, 15 Jan 2027 08:00:00 GMT

Reply reply_to(const std::string& body, int status = 200, std::string_view provider = "deepseek",
               http::Headers headers = {}) {
  return read_reply(endpoint_for(provider), {status, std::move(headers), body}, 1'000, now);
}

std::string completion(const std::string& message, const std::string& finish = "stop",
                       const std::string& usage = R"({"prompt_tokens":1000,"completion_tokens":50})") {
  return R"({"choices":[{"message":)" + message + R"(,"finish_reason":")" + finish + R"("}],"usage":)" +
         usage + "}";
}

Cause cause_of_ending(const std::string& finish) {
  return reply_to(completion(R"({"content":"{}"})", finish)).cause;
}

boost::json::value body_for(const Endpoint& endpoint) {
  return parse_json(
      chat_body(endpoint, {.system = "Reply in JSON.", .user = "\"会计\"\n", .max_output_tokens = 700}));
}

}  // namespace

TEST_CASE("each provider's errors are sorted by its own meanings") {
  struct Case {
    const char* provider;
    int status;
    const char* error;
    Cause cause;
  };
  using enum Cause;
  const std::vector<Case> cases{
      {"openai", 429, R"("code":"rate_limit_exceeded")", rate_limit},
      {"openai", 429, R"("code":"slow_down")", rate_limit},
      {"openai", 429, R"("type":"insufficient_quota","code":null)", money},
      {"openai", 429, R"("code":"project_spend_limit_exceeded")", money},
      {"openai", 429, R"("code":"organization_usage_limit_exceeded")", money},
      {"openai", 429, R"("code":"rate_limit_exceeded","message":"Request too large for this model")",
       too_long},
      {"openai", 503, R"("code":"server_is_overloaded")", overload},
      {"openai", 403, R"("code":"unsupported_country_region_territory")", forbidden},
      {"openai", 400, R"("code":"content_policy_violation")", moderation},
      {"openai", 400, R"("code":"context_length_exceeded")", too_long},
      {"openai", 400, R"("message":"Unsupported value: 'temperature'")", settings},
      {"openai", 404, R"("code":"model_not_found")", model},
      {"openai", 404, R"("message":"Invalid URL")", url},
      {"openai", 409, R"("message":"Try again")", overload},
      {"openai", 400, R"("message":"Could not finish the message because max_tokens was reached")",
       cut_short},
      {"dashscope", 400, R"("message":"Model output became abnormal while generating for response_format")",
       stopped_early},
      {"llamacpp", 500, R"("code":500,"message":"Context size has been exceeded.")", crowded},
      {"azure", 400, R"("code":"OperationNotSupported")", model},
      {"azure", 404, R"("code":"DeploymentNotFound")", model},
      {"azure", 403, R"("message":"Token quota is exceeded")", money},
      {"azure", 400, R"("code":"x","innererror":{"code":"ResponsibleAIPolicyViolation"})", moderation},
      {"deepseek", 401, R"("message":"Authentication Fails")", key},
      {"deepseek", 402, R"("message":"Insufficient Balance")", money},
      {"deepseek", 400, R"("message":"Content Exists Risk")", moderation},
      {"deepseek", 400, R"("message":"Model Not Exist")", model},
      {"deepseek", 400, R"("message":"This response_format type is unavailable now")", settings},
      {"deepseek", 400, R"("message":"cannot read: 月薪429元, rate limit")", refused},
      {"dashscope", 429, R"("code":"insufficient_quota")", rate_limit},
      {"dashscope", 429, R"("code":"insufficient_quota","message":"Free allocated quota exceeded")", money},
      {"dashscope", 429, R"("code":"Throttling.RateQuota")", rate_limit},
      {"dashscope", 429, R"("code":"PostpaidBillOverdue")", money},
      {"dashscope", 400, R"("code":"Arrearage")", money},
      {"dashscope", 403, R"("code":"AllocationQuota.FreeTierOnly")", money},
      {"dashscope", 400, R"("code":"DataInspectionFailed")", moderation},
      {"dashscope", 400, R"("message":"Range of input length should be [1, 30720]")", too_long},
      {"ark", 429, R"("code":"RateLimitExceeded.EndpointRPMExceeded")", rate_limit},
      {"ark", 429, R"("code":"ServerOverloaded")", overload},
      {"ark", 429, R"("code":"SetLimitExceeded")", money},
      {"ark", 403, R"("code":"AccountOverdueError")", money},
      {"ark", 404, R"("code":"ModelNotOpen")", model},
      {"ark", 400, R"("code":"InputTextSensitiveContentDetected")", moderation},
      {"ark", 400, R"("code":"OutofContextError")", too_long},
      {"glm", 429, R"("code":"1302")", rate_limit},
      {"glm", 429, R"("code":"1305")", overload},
      {"glm", 429, R"("code":"1113")", money},
      {"glm", 429, R"("code":"11130")", rate_limit},
      {"glm", 400, R"("code":1301)", moderation},
      {"glm", 400, R"("code":"1261")", too_long},
      {"kimi", 429, R"("type":"engine_overloaded_error")", overload},
      {"kimi", 429, R"("type":"exceeded_current_quota_error")", money},
      {"kimi", 400, R"("type":"content_filter")", moderation},
      {"kimi", 400, R"("message":"Input token length too long")", too_long},
      {"vllm", 400, R"("message":"This model's maximum context length is 8192 tokens.")", too_long},
      {"llamacpp", 503, R"("code":503,"type":"unavailable_error")", overload},
      {"llamacpp", 400, R"("code":400,"type":"exceed_context_size_error")", too_long},
      {"ollama", 404, R"("message":"model 'qwen' not found")", model},
      {"ollama", 503, R"("message":"server busy")", overload},
  };
  for (const Case& each : cases) {
    INFO(each.provider << ' ' << each.status << ' ' << each.error);
    const Reply reply =
        reply_to(std::string(R"({"error":{)") + each.error + "}}", each.status, each.provider);
    CHECK(name_of(reply.cause) == name_of(each.cause));
  }
  CHECK(all_providers().size() == 10);
}

TEST_CASE("errors of any shape give a reason in plain words, without the key") {
  CHECK_THAT(reply_to(R"({"detail":"Insufficient Balance"})", 402).reason.english(),
             Contains("out of money") && Contains("Insufficient Balance"));
  CHECK(reply_to(R"({"code":"Arrearage","message":"x"})", 400, "dashscope").cause == Cause::money);
  CHECK(reply_to("<html>\n<h1>Bad Gateway</h1>", 502).reason.english().find('\n') == std::string::npos);
  CHECK(reply_to("<!doctype html>").cause == Cause::url);
  CHECK(reply_to("", 400, "openai", {{"X-Should-Retry", "true"}}).cause == Cause::overload);
  CHECK(reply_to(R"({"error":{"type":"exceed_context_size_error","n_ctx":2048}})", 400).context_tokens ==
        2'048);

  Endpoint endpoint = endpoint_for("openai");
  endpoint.api_key = "sk-(secret)+key";
  const Reply reply = read_error(endpoint, {401, {}, R"({"error":{"message":"Wrong key sk-(secret)+key"}})"});
  CHECK_THAT(reply.reason.english(), Contains("key was refused") && !Contains("secret"));
}

TEST_CASE("a 200 with nothing but blank lines is overload, and blank lines before JSON are skipped") {
  CHECK(reply_to("").cause == Cause::overload);
  CHECK(reply_to("\n\n\n").cause == Cause::overload);
  CHECK(reply_to("\n\n" + completion(R"({"content":"{}"})")).content == "{}");
}

TEST_CASE("an error inside a 200 is sorted like any other") {
  CHECK(reply_to(R"({"error":{"code":429,"message":"slow"}})").cause == Cause::rate_limit);
  CHECK(reply_to(R"({"error":{"code":"invalid_api_key"},"choices":null})").cause == Cause::key);
  for (const char* body : {R"({"id":"x"})", R"({"choices":null})", R"({"choices":[]})", R"({"choi)"}) {
    CHECK(reply_to(body).cause == Cause::overload);
  }
}

TEST_CASE("empty content is explained by its refusal, its thinking or its ending") {
  CHECK(reply_to(completion(R"({"content":null,"refusal":"No."})")).cause == Cause::unusable);
  CHECK(reply_to(completion(R"({"content":""})")).cause == Cause::unusable);

  const Reply thought = reply_to(completion(R"({"content":"","reasoning_content":"First, the"})", "length"));
  CHECK(thought.cause == Cause::cut_short);
  CHECK(thought.usage.reasoning > 0);
  CHECK_THAT(thought.reason.english(), Contains("thinking"));

  const Reply misfiled =
      reply_to(completion(R"({"content":null,"reasoning":"{\"answers\":[]}"})"), 200, "vllm");
  CHECK(action_for(misfiled.cause, 16) == Action::pause_endpoint);
  CHECK_THAT(misfiled.reason.english(), Contains("reasoning parser"));
}

TEST_CASE("content in parts is joined, apart from its thoughts and refusals") {
  const auto read = [](const std::string& parts) {
    return reply_to(completion(R"({"content":[)" + parts + "]}"));
  };
  CHECK(read(R"({"type":"text","text":"{\"a\""},{"type":"output_text","text":":1"},"}")").content ==
        R"({"a":1})");
  const Reply thought = read(R"({"type":"thinking","thinking":[{"type":"text","text":"a draft"}]},)"
                             R"({"type":"reasoning","text":"another"},{"type":"text","text":"{}"})");
  CHECK(thought.content == "{}");
  CHECK(thought.usage.reasoning > 0);
  CHECK(read(R"({"type":"refusal","refusal":"No."})").cause == Cause::unusable);
  CHECK(read(R"({"type":"image_url"},null)").cause == Cause::unusable);
}

TEST_CASE("only a field that Winnow chose gives way, and only if the error refuses it") {
  Endpoint endpoint = endpoint_for("openai");
  const auto asks = [&](const std::string& message, const std::string& param = "") {
    const boost::json::object error{{"message", message}, {"param", param}};
    const auto reply = read_error(endpoint, {400, {}, serialize(boost::json::object{{"error", error}})});
    return reply.concession ? reply.concession->field + '=' + reply.concession->value : "nothing";
  };
  CHECK(asks("Unsupported value: 'temperature' does not support 0") == "temperature=");
  CHECK(asks("With reasoning_effort, this is not supported", "temperature") == "temperature=");
  CHECK(asks("'reasoning_effort' does not support 'none'. Supported values are: 'minimal', 'low'") ==
        "reasoning_effort=minimal");
  CHECK(asks("Unrecognized request argument supplied: reasoning_effort") == "reasoning_effort=");
  CHECK(asks("Unrecognized request argument supplied: max_completion_tokens") == "max_completion_tokens=");
  CHECK(asks("Invalid max_completion_tokens: at most 4096") == "nothing");
  CHECK(asks("Unsupported parameter: 'messages'") == "nothing");
  CHECK(asks("Cannot read: monitors the furnace's temperature") == "nothing");
  endpoint.temperature = 0.3;
  endpoint.extra_body = R"({"reasoning_effort":"high"})";
  CHECK(asks("Unsupported parameter: 'temperature'") == "nothing");
  CHECK(asks("Unsupported parameter: 'reasoning_effort'") == "nothing");
}

TEST_CASE("a concession helps only requests that lacked it, and none takes the cap away") {
  Concessions concessions;
  CHECK(concessions.make({"max_completion_tokens"}, 0));
  CHECK(concessions.make({"max_completion_tokens"}, 0));
  CHECK_FALSE(concessions.make({"max_completion_tokens"}, 1));
  const auto body =
      parse_json(chat_body(endpoint_for("azure"), {.max_output_tokens = 700}, concessions.all()));
  CHECK(number_at(body, "/max_tokens") == 700);
  CHECK_FALSE(body.as_object().contains("max_completion_tokens"));
}

TEST_CASE("the room in a batch queue follows its limit, and survives a queue that others fill") {
  CHECK(queue_limit_in("Enqueued token limit reached for m. Limit: 90,000 enqueued tokens.") == 90'000);
  CHECK(queue_limit_in("The number of enqueued tokens has surpassed the configured limit of 1.5M") == 1.5e6);
  CHECK(queue_limit_in(R"({"code":"token_limit_exceeded"})") == 0);
  CHECK_FALSE(queue_limit_in("The file passes the limit of 200M"));

  BatchQueue queue;
  CHECK(queue.refused(3e6, 90'000));
  CHECK(queue.refused(6e6, 90'000));
  CHECK(queue.room() == Approx(72'000));
  for (int round = 0; round < 50; ++round) CHECK_FALSE(queue.refused(queue.room(), 90'000));
  CHECK(queue.room() == Approx(18'000));
  for (int round = 0; round < 30; ++round) queue.ran();
  CHECK(queue.room() > 72'000);
}

TEST_CASE("every finish reason has its action") {
  CHECK(cause_of_ending("stop") == Cause::none);
  CHECK(action_for(cause_of_ending("length"), 1) == Action::ask_again);
  for (const char* ending : {"content_filter", "sensitive", "model_context_window_exceeded"}) {
    CHECK(action_for(cause_of_ending(ending), 1) == Action::fail_row);
    CHECK(action_for(cause_of_ending(ending), 16) == Action::split_pack);
  }
  for (const char* ending : {"insufficient_system_resource", "aborted", "abort", "network_error"}) {
    CHECK(cause_of_ending(ending) == Cause::stopped_early);
  }
  CHECK(cause_of_ending("something_new") == Cause::none);
  const Reply tools = reply_to(completion(R"({"content":null,"tool_calls":[]})", "tool_calls"));
  CHECK(tools.cause == Cause::unusable);
  CHECK_THAT(tools.reason.english(), Contains("tool_calls"));
}

TEST_CASE("white space up to the cap is paid for but never used") {
  const Reply reply = reply_to(completion(R"({"content":"{\"answers\":[   \n  "})", "length"), 200, "vllm");
  CHECK(reply.content.empty());
  CHECK(reply.usage.total() == 1'050);
}

TEST_CASE("a prompt that Ollama cut is noticed from its token count") {
  const std::string cut = completion(R"({"content":"{}"})", "stop", R"({"prompt_tokens":260})");
  CHECK(reply_to(cut, 200, "ollama").cause == Cause::too_long);
  CHECK(reply_to(completion(R"({"content":"{}"})"), 200, "ollama").ok());
}

TEST_CASE("usage is read from each provider's own fields, and priced without counting twice") {
  const auto usage = [](const std::string& fields) {
    return reply_to(completion(R"({"content":"{}"})", "stop", R"({"prompt_tokens":900,)" + fields + "}"))
        .usage;
  };
  CHECK(usage(R"("prompt_tokens_details":{"cached_tokens":512})").cached == 512);
  CHECK(usage(R"("prompt_tokens_details":null,"prompt_cache_hit_tokens":640)").cached == 640);
  CHECK(usage(R"("cached_tokens":128)").cached == 128);
  const Usage full = usage(R"("prompt_tokens_details":{"cached_tokens":500,"cache_write_tokens":100},)"
                           R"("completion_tokens":80,"completion_tokens_details":{"reasoning_tokens":30})");
  CHECK(full.total() == 980);
  CHECK(price_of(full, {2, 0.04, 2.5, 8}) == Approx((300 * 2 + 500 * 0.04 + 100 * 2.5 + 80 * 8) / 1e6));
  CHECK(reply_to(completion(R"({"content":"{}"})", "stop", "null")).usage.input == 1'000);
}

TEST_CASE("every request has one cap, JSON mode, and thinking switched off") {
  const std::map<std::string, std::pair<const char*, boost::json::value>> switches{
      {"openai", {"/reasoning_effort", "none"}},
      {"azure", {"/reasoning_effort", "none"}},
      {"deepseek", {"/thinking/type", "disabled"}},
      {"dashscope", {"/enable_thinking", false}},
      {"ark", {"/thinking/type", "disabled"}},
      {"glm", {"/thinking/type", "disabled"}},
      {"kimi", {"/thinking/type", "disabled"}},
      {"vllm", {"/chat_template_kwargs/enable_thinking", false}},
      {"llamacpp", {"/chat_template_kwargs/enable_thinking", false}},
      {"ollama", {"/reasoning_effort", "none"}}};
  for (const auto& [name, off] : switches) {
    INFO(name);
    const auto body = body_for(endpoint_for(name));
    const bool is_openai = name == "openai" || name == "azure";
    CHECK(value_at(body, off.first) == off.second);
    CHECK(number_at(body, "/max_tokens") == (is_openai ? 0 : 700));
    CHECK(number_at(body, "/max_completion_tokens") == (is_openai ? 700 : 0));
    CHECK(text_at(body, "/response_format/type") == "json_object");
    CHECK(value_at(body, "/response_format/schema").is_object() == (name == "llamacpp"));
    CHECK(value_at(body, "/temperature").is_null() == (name == "kimi"));
    CHECK(text_at(body, "/messages/1/content") == "\"会计\"\n");
  }
}

TEST_CASE("settings and the model's name can change a request's fields") {
  Endpoint endpoint = endpoint_for("openai");
  endpoint.model = "gpt-4o-mini";
  CHECK_FALSE(body_for(endpoint).as_object().contains("reasoning_effort"));
  endpoint.extra_body = R"({"temperature":null,"seed":7})";
  CHECK_FALSE(body_for(endpoint).as_object().contains("temperature"));
  CHECK(number_at(body_for(endpoint), "/seed") == 7);
}

TEST_CASE("the path goes before the base URL's query, and the key in the provider's header") {
  Endpoint endpoint = endpoint_for("azure");
  endpoint.base_url = "https://example.test/openai/deployments/d/?api-version=1";
  endpoint.api_key = "k";
  const auto request = chat_request(endpoint, {});
  CHECK(request.url == "https://example.test/openai/deployments/d/chat/completions?api-version=1");
  CHECK(http::header(request.headers, "API-Key") == "k");
  CHECK(http::header(request.headers, "Authorization").empty());
  CHECK(api_request(endpoint, "GET", "/batches?limit=1").url.ends_with("/batches?limit=1&api-version=1"));
}

TEST_CASE("waits and limits are read from headers in all their forms") {
  const auto wait = [](const http::Headers& headers) {
    return read_rate_headers(headers, now).retry_after_seconds;
  };
  CHECK(wait({{"Retry-After", "9"}, {"retry-after-ms", "250"}}) == 0.25);
  CHECK(wait({{"Retry-After", "1.5"}}) == 1.5);
  CHECK(wait({{"Retry-After", "Fri, 15 Jan 2027 08:00:20 GMT"}}) == 20);
  CHECK(wait({{"Retry-After", "999999999"}}) == 3'600);
  for (const char* nonsense : {"soon", "-1", "nan", "inf", ""}) CHECK(wait({{"Retry-After", nonsense}}) == 0);

  const auto exhausted = [](const char* remaining, const char* reset) {
    return read_rate_headers(
               {{"x-ratelimit-remaining-tokens", remaining}, {"x-ratelimit-reset-tokens", reset}}, now)
        .exhausted_for_seconds;
  };
  CHECK(exhausted("0", "6m0.5s") == 360.5);
  CHECK(exhausted("0", "20ms") == Approx(0.02));
  CHECK(exhausted("0", "12") == 12);
  CHECK(exhausted("0", "-1") == 0);
  CHECK(exhausted("40", "12") == 0);
  CHECK(read_rate_headers({{"X-RateLimit-Limit-Requests", "500"}}, now).requests_per_minute == 500);

  const auto renewed = [](const char* period) {
    return read_rate_headers(
               {{"x-ratelimit-limit-requests", "50"}, {"x-ratelimit-renewalperiod-requests", period}}, now)
        .requests_per_minute;
  };
  CHECK(renewed("10") == 300);
  CHECK(renewed("-1") == 50);
  CHECK(renewed("86400") == 0);
}

TEST_CASE("a batch that expired or was cancelled still has its paid results") {
  for (const std::string status : {"completed", "expired", "cancelled"}) {
    const auto batch =
        read_batch(R"({"status":")" + status + R"(","output_file_id":"out","error_file_id":"err"})");
    CHECK(batch.has_ended);
    CHECK(batch.result_files == std::vector<std::string>{"out", "err"});
  }
  CHECK_FALSE(read_batch(R"({"status":"cancelling"})").has_ended);
  CHECK(
      read_batch(R"({"status":"completed","output_file_id":null,"error_file_id":""})").result_files.empty());

  std::map<std::int64_t, http::Response> results;
  read_batch_results(R"({"custom_id":"2","response":null,"error":{"code":"batch_expired"}})"
                     "\n"
                     R"({"custom_id":"1","response":{"status_code":200,"body":{"choices":[]}},"error":null})"
                     "\n"
                     R"({"custom_id":"3","response":null,"error":{"code":"content_filter"}})"
                     "\n",
                     results);
  CHECK(results.size() == 2);
  CHECK(results.at(1).body == R"({"choices":[]})");
  CHECK(read_error(endpoint_for("azure"), results.at(3)).cause == Cause::moderation);
}

TEST_CASE("no damage to a reply makes reading it throw") {
  std::mt19937 random(3);
  const std::string sound = completion(R"({"content":"{}","reasoning":"想"})");
  for (int round = 0; round < 2'000; ++round) {
    std::string body = sound;
    body.replace(random() % body.size(), random() % 6, random() % 3, static_cast<char>(random()));
    const Reply reply = reply_to(body, round % 2 == 0 ? 200 : 400);
    REQUIRE(reply.ok() != reply.content.empty());
    REQUIRE(text::is_valid_utf8(reply.reason.english()));
  }
}
