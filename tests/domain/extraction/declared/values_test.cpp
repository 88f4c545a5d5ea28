#include <boost/json.hpp>
#include <catch2/catch.hpp>
#include <random>

#include "domain/extraction/declared/extraction.hpp"
#include "domain/extraction/declared/schema_json.hpp"
#include "domain/extraction/declared/scoring.hpp"
#include "domain/extraction/prompts/tokens.hpp"
#include "domain/text/json_text.hpp"
#include "domain/text/utf8.hpp"

using namespace winnow;
using namespace winnow::declared;
namespace json = boost::json;

namespace {

std::shared_ptr<const Schema> schema_with(std::string_view field) {
  return std::make_shared<const Schema>(
      schema_from_json(json::parse(fmt::format(R"({{"fields":[{}]}})", field))));
}

Extraction extraction_from(const std::shared_ptr<const Schema>& schema, const json::object& record,
                           Result earlier = {}) {
  static const auto dictionaries = std::make_shared<const Dictionaries>(starter_entries());
  constexpr std::int64_t december_20_2026 = 1'797'724'800;
  const Parsers parsers{.zone = *gate::TimeZone::named("Asia/Shanghai"),
                        .written_at = december_20_2026,
                        .dictionaries = dictionaries};
  return {schema, {*schema, record, record}, parsers, std::move(earlier)};
}

/// What is kept of that answer about the field "x".
Result checked(std::string_view field, std::string_view content, const json::value& answer) {
  const auto schema = schema_with(field);
  Extraction extraction = extraction_from(schema, {{"content", content}});
  const Part lines = extraction.document().lines(true);
  Said said;
  Checker(extraction.document(), lines, extraction.parsers(), {}).check(schema->fields[0], answer, said);
  extraction.take_from_model(schema->fields[0], std::move(said), "model");
  return std::move(extraction).finish();
}

std::string written(const json::value& value) {
  std::string text;
  text::append_json(text, value);
  return text;
}

std::string value_of(std::string_view type, std::string_view content, std::string_view words) {
  const Result result =
      checked(fmt::format(R"({{"name":"x","type":"{}"}})", type), content, json::string(words));
  REQUIRE(result.findings.empty() == !result.fields.at("x").is_null());
  return written(result.fields.at("x"));
}

std::string_view evidence_in(std::string_view content, const json::value& evidence) {
  return Span{evidence.at("span").at(0).to_number<std::size_t>(),
              evidence.at("span").at(1).to_number<std::size_t>()}
      .of(content);
}

}  // namespace

TEST_CASE("a value is what the text states, whatever part of it the model gave") {
  const auto [type, content, words,
              expected] = GENERATE(table<const char*, const char*, const char*, const char*>({
      {"money", "预算850万元。", "850万元", R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "预算850万元。", "850", R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "预算850万元。", "8500000", R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "预算850万元。", "850万美元", "null"},
      {"money", "预算1850万元。", "850万元", "null"},
      {"money", "预算（万元）：1.1", "1.1", R"({"amount":11000,"currency":"CNY"})"},
      {"money", "人民币捌佰伍拾万元整（¥8,500,000.00）", "人民币捌佰伍拾万元整（¥8,500,000.00）",
       R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "融资1亿2千万港元", "1亿2千万港元", R"({"amount":120000000,"currency":"HKD"})"},
      {"money", "月租1万5", "1万5", R"({"amount":15000,"currency":null})"},
      {"money", "一次性补贴500元", "一次性补贴500元", R"({"amount":500,"currency":"CNY"})"},
      {"money", "投入100多万元", "100多万元", R"({"amount":1000000,"currency":"CNY"})"},
      {"money", "年薪10-20万元", "10-20万元", R"({"amount":100000,"currency":"CNY","up_to":200000})"},
      {"money", "年薪10-20万元", "10", R"({"amount":100000,"currency":"CNY"})"},
      {"money", "净利润-3.2亿元", "-3.2亿元", R"({"amount":-320000000,"currency":"CNY"})"},
      {"money", "售价１，２９９元", "1,299元", R"({"amount":1299,"currency":"CNY"})"},
      {"money", "It raised $1.2 million.", "$1.2 million", R"({"amount":1200000,"currency":"USD"})"},
      {"money", "Now $25 CAD for 2.", "$25 CAD for 2", R"({"amount":25,"currency":"CAD"})"},
      {"money", "Nur 1.299,50 €", "1.299,50 €", R"({"amount":1299.5,"currency":"EUR"})"},
      {"money", "Prix 1 299 €", "1 299 €", R"({"amount":1299,"currency":"EUR"})"},
      {"money", "Nur 1.299 €", "1.299 €", "null"},
      {"money", "Only 99p each", "99p", R"({"amount":0.99,"currency":"GBP"})"},
      {"number", "面积89.5㎡，朝南", "89.5㎡", "89.5"},
      {"time", "1.2019年8月23日，公司", "2019年8月23日", R"("2019-08-23")"},
      {"money", "价格面议", "面议", "null"},
      {"number", "年薪5万，招5人", "5", "5"},
      {"number", "招聘十二名", "十二名", "12"},
      {"number", "招聘两人", "2", "null"},
      {"number", "招两三个人", "两三个", "null"},
      {"number", "招3-5人", "3-5人", "null"},
      {"number", "共一百零五套", "一百零五套", "105"},
      {"number", "净重5千克", "5千克", "5"},
      {"number", "增长百分之三十", "百分之三十", "30"},
      {"number", "A 60W charger, 5m long", "60W", "60"},
      {"number", "It weighs 1,250g.", "1,250g", "1250"},
      {"number", "two hundred and twenty-five seats", "two hundred and twenty-five", "225"},
      {"number", "版本2.5", "5", "null"},
      {"time", "截止2027年3月5日14:30", "2027年3月5日14:30", R"("2027-03-05 14:30:00")"},
      {"time", "曾于2019年3月5日开标", "3月5日", R"("2019-03-05")"},
      {"time", "请于1月15日前报名", "1月15日前", R"("2027-01-15")"},
      {"time", "截止2027年3月5日", "2027-03-05", R"("2027-03-05")"},
      {"time", "截止2027年3月5日", "2027-03-06", "null"},
      {"time", "Apply by March 5, 2027.", "2027-03-05", R"("2027-03-05")"},
      {"time", "长期有效", "长期有效", "null"},
      {"place", "地点：深圳南山区", "深圳南山区", R"({"name":"深圳南山区","city":"深圳市","code":"440300"})"},
      {"place", "Based in Leeds", "leeds", R"({"name":"Leeds","city":null,"code":null})"},
      {"quote", "买方：江城市 人民医院（东院）", "江城市人民医院(东院)", R"("江城市 人民医院（东院）")"},
      {"quote", "Fresh pineapple", "apple", "null"},
      {"money", "预算850（万元）", "850", R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "预算（人民币万元）：850", "850", R"({"amount":8500000,"currency":"CNY"})"},
      {"money", "Sales ($m): 5", "5", R"({"amount":5000000,"currency":"USD"})"},
      {"money", "Shirt $20 (M)", "$20", R"({"amount":20,"currency":"USD"})"},
      {"money", "500元（十分划算）", "500元", R"({"amount":500,"currency":"CNY"})"},
      {"money", "500元（万达店）", "500元", R"({"amount":500,"currency":"CNY"})"},
      {"money", "$20 (B grade)", "$20", R"({"amount":20,"currency":"USD"})"},
      {"money", "融资3个亿", "3个亿", R"({"amount":300000000,"currency":null})"},
      {"money", "$2.5 bn", "$2.5", R"({"amount":2500000000,"currency":"USD"})"},
      {"money", "€40 mln", "€40 mln", R"({"amount":40000000,"currency":"EUR"})"},
      {"money", "$10MM", "$10MM", R"({"amount":10000000,"currency":"USD"})"},
      {"money", "₹5 crore", "₹5 crore", R"({"amount":50000000,"currency":"INR"})"},
      {"money", "2,5 Mio. €", "2,5 Mio. €", R"({"amount":2500000,"currency":"EUR"})"},
      {"money", "one and a half million dollars", "one and a half million dollars",
       R"({"amount":1500000,"currency":"USD"})"},
      {"money", "$5 million two years ago", "$5 million", R"({"amount":5000000,"currency":"USD"})"},
      {"money", "$5 mil", "$5", "null"},
      {"money", "€40 m", "€40 m", "null"},
      {"money", "3 miljard euro", "3 miljard euro", "null"},
      {"money", "3 Mia. €", "3 Mia. €", "null"},
      {"money", "十几万元", "十几万元", "null"},
      {"money", "数十万元", "数十万元", "null"},
      {"money", "$20 T-shirt", "$20", R"({"amount":20,"currency":"USD"})"},
      {"money", "月薪2万13薪", "2万", R"({"amount":20000,"currency":null})"},
      {"money", "两万十三薪", "两万", R"({"amount":20000,"currency":null})"},
      {"money", "15k13薪", "15k", R"({"amount":15000,"currency":null})"},
      {"money", "15-20K14薪", "15-20K", R"({"amount":15000,"currency":null,"up_to":20000})"},
      {"money", "2万五险一金", "2万", R"({"amount":20000,"currency":null})"},
      {"money", "2万一个月", "2万", R"({"amount":20000,"currency":null})"},
      {"money", "1万5一个月", "1万5", R"({"amount":15000,"currency":null})"},
      {"money", "1万5000元", "1万5000元", R"({"amount":15000,"currency":"CNY"})"},
      {"money", "1万2室1厅", "1万", "null"},
      {"money", "Bolt 2 $10", "$10", R"({"amount":10,"currency":"USD"})"},
      {"money", "净利润为负3.2亿元", "3.2亿元", R"({"amount":-320000000,"currency":"CNY"})"},
      {"money", "背负3亿元债务", "3亿元", R"({"amount":300000000,"currency":"CNY"})"},
      {"money", "Only $.99", "$.99", R"({"amount":0.99,"currency":"USD"})"},
      {"money", "R$ 1.299", "R$ 1.299", "null"},
      {"money", "$3.459 a gallon", "$3.459", R"({"amount":3.459,"currency":"USD"})"},
      {"money", "#DIV/0!", "#DIV/0!", "null"},
      {"money", "価格は¥5,000です", "¥5,000", R"({"amount":5000,"currency":"JPY"})"},
      {"money", "价格¥5,000", "¥5,000", R"({"amount":5000,"currency":"CNY"})"},
      {"money", "Prices in JPY. Now ¥500", "¥500", R"({"amount":500,"currency":"JPY"})"},
      {"money", "CAD software, $99", "$99", R"({"amount":99,"currency":"USD"})"},
      {"number", "two dozen", "two dozen", "24"},
      {"number", "twenty-four dozen", "twenty-four dozen", "288"},
      {"number", "零下5度", "零下5度", "-5"},
      {"number", "零下五度", "五度", "-5"},
      {"number", "It is minus 5", "minus 5", "-5"},
      {"number", "plus or minus 5", "5", "5"},
      {"number", "A .5 inch bolt", ".5 inch", "0.5"},
      {"number", "No.5", "5", "5"},
      {"number", "一个半小时", "一个半小时", "null"},
      {"time", "March 5, 2027 3:30 pm", "March 5, 2027 3:30", R"("2027-03-05 15:30:00")"},
      {"time", "March 5, 2027 3:30 pm UTC", "March 5, 2027 3:30", R"("2027-03-05 23:30:00")"},
      {"time", "March 5, 2027 9:00-17:00", "March 5, 2027", R"("2027-03-05")"},
      {"time", "March 5, 2019", "March 5", R"("2019-03-05")"},
      {"time", "2019年3月1日至3月5日", "3月5日", R"("2019-03-05")"},
      {"time", "2019年12月30日至1月5日", "1月5日", R"("2020-01-05")"},
      {"time", "March 1 to March 5, 2019", "March 1", R"("2019-03-01")"},
      {"time", "去年3月5日", "3月5日", R"("2025-03-05")"},
      {"time", "去年3月5日", "去年3月5日", R"("2025-03-05")"},
      {"time", "March 5 last year", "March 5", R"("2025-03-05")"},
      {"time", "Apply by January 15, 5 pm", "January 15, 5 pm", R"("2027-01-15 17:00:00")"},
      {"time", "Apply by 15 January.", "15 January", R"("2027-01-15")"},
      {"time", "2019年立项，次年3月5日开工", "3月5日", "null"},
      {"quote", "1,500 units", "500", "null"},
      {"quote", "1,500 units", "1", "null"},
      {"quote", "Sizes 1,2,3", "2", R"("2")"},
      {"quote", "A café", "caf", "null"},
      {"quote", "Москва", "Моск", "null"},
      {"quote", "新款iPhone手机", "iPhone", R"("iPhone")"},
  }));
  CAPTURE(content, words);
  CHECK(value_of(type, content, words) == expected);
}

TEST_CASE("a sign that the record leaves in doubt gives no currency, and a finding") {
  const auto [content, words] = GENERATE(table<const char*, const char*>({{"Was HK$900, now $500", "$500"},
                                                                          {"以港元结算，售价$500", "$500"},
                                                                          {"Now ¥500", "¥500"},
                                                                          {"售价¥500，可付日元", "¥500"}}));
  CAPTURE(content);
  const Result result = checked(R"({"name":"x","type":"money"})", content, words);
  CHECK(written(result.fields.at("x")) == R"({"amount":500,"currency":null})");
  REQUIRE(result.findings.size() == 1);
  CHECK(text::contains(result.findings[0].message.english(), "has no currency"));
}

TEST_CASE("code reads a cell with the unit in its column's name, and no spreadsheet's error") {
  const auto schema = schema_with(R"({"name":"预算","type":"money"})");
  const auto read = [&](const char* cell) {
    Extraction extraction = extraction_from(schema, {{"预算（万元）", cell}});
    extraction.take_from_code(schema->fields[0]);
    return written(std::move(extraction).finish().fields.at("预算"));
  };
  CHECK(read("85.125") == R"({"amount":851250,"currency":"CNY"})");
  CHECK(read("#DIV/0!") == "null");
}

TEST_CASE("a placeholder that the text has too is not dropped in silence") {
  CHECK(checked(R"({"name":"x"})", "Brand: NA", "NA").findings.size() == 1);
  CHECK(checked(R"({"name":"x"})", "No brand", "NA").findings.empty());
  CHECK(checked(R"({"name":"x"})", "无线耳机", "无").findings.empty());
}

TEST_CASE("a span lies in no script, style or comment") {
  const std::string html =
      GENERATE("<style>.acme{color:red}</style><p>Acme</p>",
               "<SCRIPT src=a>if (a > b) acme()</SCRIPT><p>Acme</p>", "<!-- a > acme --><p>Acme</p>");
  CHECK(checked(R"({"name":"x"})", html, "Acme").evidence.at("x").at("span").at(0) == html.find("Acme"));
}

TEST_CASE("any sum that is written with a scale reads as that sum") {
  std::mt19937 random(7);
  for (int round = 0; round < 200; ++round) {
    const std::int64_t hundredths = 1 + random() % 999'999;
    const auto [unit, factor] =
        std::array{std::pair("万元", 100), std::pair("亿元", 1'000'000)}[random() % 2];
    const std::string words = fmt::format("{}.{:02}{}", hundredths / 100, hundredths % 100, unit);
    CHECK(value_of("money", "合计" + words + "。", words) ==
          fmt::format(R"({{"amount":{},"currency":"CNY"}})", hundredths * factor));
  }
}

TEST_CASE("a span lies in the record as it arrived") {
  const std::string html =
      "<script>var a='江城医院'</script><p>买方是<b>江城</b>医院&amp;学院，地址不详。</p>";
  const Result result = checked(R"({"name":"x"})", html, "江城医院&学院");
  CHECK(result.fields.at("x") == "江城医院&学院");
  CHECK(evidence_in(html, result.evidence.at("x")) == "江城</b>医院&amp;学院");
}

TEST_CASE("a quote is never stored unless the text has it") {
  std::mt19937 random(11);
  constexpr std::array pieces{"甲", "乙", "Ａ", "a", " ", "1", "，", "\n", "<b>", "&lt;", "é", "“"};
  const auto some = [&](std::size_t count) {
    std::string text;
    while (count-- > 0) text += pieces.at(random() % pieces.size());
    return text;
  };
  int kept = 0;
  for (int round = 0; round < 500; ++round) {
    const std::string content = some(40);
    const Result result = checked(R"({"name":"x"})", content, json::string(some(2)));
    if (result.fields.at("x").is_null() || !result.evidence.at("x").as_object().contains("span")) continue;
    ++kept;
    const auto plain = [](std::string_view text) {
      return Folded(text, Folded::Drops::spaces_and_markup).text();
    };
    CAPTURE(content);
    CHECK(plain(evidence_in(content, result.evidence.at("x"))) == plain(result.fields.at("x").as_string()));
  }
  CHECK(kept > 100);
}

TEST_CASE("a bad value costs only itself") {
  constexpr auto lots =
      R"({"name":"x","many":true,"fields":[{"name":"item","required":true},{"name":"count","type":"number"}]})";
  const Result result = checked(
      lots, "病床20张。轮椅20台。",
      json::parse(
          R"([["病床","20"],{"item":"轮椅","count":"20"},{"item":"担架","count":"20台"},["轮椅"],["病床","20"]])"));
  CHECK(written(result.fields.at("x")) ==
        R"([{"item":"病床","count":20},{"item":"轮椅","count":20},{"item":null,"count":20}])");
  CHECK(written(result.evidence.at("x").at(1).at("count").at("span")) == "[20,22]");
  REQUIRE(result.findings.size() == 3);
  CHECK(result.findings[0].message.english() == "was given as \"担架\", which is not in the text");
  CHECK(result.findings[2].field == "x.item");
}

TEST_CASE("passages, choices and written texts") {
  const std::string content = "须有执照。须有业绩。另行通知。须缴保证金。";
  const Result passage = checked(R"({"name":"x","type":"passage"})", content, "1-2,4");
  CHECK(passage.fields.at("x") == "须有执照。须有业绩。\n须缴保证金。");
  CHECK(evidence_in(content, passage.evidence.at("x").at(1)) == "须缴保证金。");
  CHECK(checked(R"({"name":"x","type":"passage"})", content, "4-5").fields.at("x").is_null());

  constexpr auto kind = R"({"name":"x","of":{"goods":"Things","work":["roads","bridges"]}})";
  CHECK(checked(kind, content, 3).fields.at("x") == "work/bridges");
  CHECK(checked(kind, content, "Goods").fields.at("x") == "goods");
  CHECK(checked(kind, content, 4).findings.size() == 1);
  CHECK(checked(R"({"name":"x","of":[5,3,1]})", content, 1).fields.at("x") == "1");

  const Result summary = checked(R"({"name":"x","type":"written","length":4})", content, "一二三四五");
  CHECK(summary.fields.at("x") == "一二三四");
  CHECK(written(summary.evidence) == R"({"x":{"written_by":"model"}})");
}

TEST_CASE("the parts of a long text cover it once, and each has the title") {
  std::mt19937 random(3);
  for (int round = 0; round < 30; ++round) {
    std::string content;
    for (std::size_t count = random() % 3'000; count > 0; --count)
      content +=
          std::array{"。", "\n", "word ", "\n#2\n"}.at(random() % 4 * static_cast<int>(round % 3 != 0)) +
          std::string(round % 5 == 0 ? "" : "汉字");
    const Document document(std::vector<Document::Text>{{"content", content}, {"title", "标题"}});
    std::string covered;
    for (const Part& part : document.parts(round % 2 == 0, 500)) {
      const std::string shown = document.shown(part, std::nullopt);
      CHECK(shown.starts_with("\ntitle: 标题"));
      CHECK_FALSE(text::contains(shown, "\n#"));
      CHECK(prompts::estimate_tokens(shown) < 700);
      for (const Excerpt& line : std::span(part).subspan(1)) covered += document.of(line);
    }
    CHECK(Folded(covered).text() == Folded(content).text());
  }
}

TEST_CASE("only what has changed is open again, and a person's value stays") {
  const std::vector<std::string> model{"model"};
  const auto both = schema_with(R"({"name":"x"},{"name":"y","type":"money"})");
  const Result first = checked(R"({"name":"x"})", "甲乙", "甲");
  const auto open = [&](const char* content, const Result& earlier, const std::vector<std::string>& models) {
    return extraction_from(both, {{"content", content}}, Result::read(earlier.text(), earlier.basis_text()))
        .open_fields(models)
        .size();
  };
  CHECK(open("甲乙", first, model) == 1);
  CHECK(open("甲丙", first, model) == 2);
  CHECK(open("甲乙", first, {"another"}) == 2);

  Extraction corrected = extraction_from(both, {{"content", "甲乙"}}, first);
  CHECK(corrected.take_from_person(both->fields[1], "很多").size() == 1);
  CHECK(corrected.take_from_person(both->fields[1], "3万元").empty());
  const Result result = std::move(corrected).finish();
  CHECK(written(result.fields) == R"({"x":"甲","y":{"amount":30000,"currency":"CNY"}})");
  CHECK(open("甲丙", result, {"another"}) == 1);
}

TEST_CASE("omissions are scored apart from inventions") {
  Scorecard scores(*schema_with(R"({"name":"a"},{"name":"b","type":"money"},{"name":"c"},{"name":"d"},)"
                                R"({"name":"e","many":true,"fields":[{"name":"k"},{"name":"v"}]})"));
  scores.add(
      1, json::parse(R"({"a":"甲","b":5.0,"c":null,"e":[{"k":"1","v":"x"},{"k":"2","v":"y"}]})").as_object(),
      json::parse(R"({"a":null,"b":{"amount":5,"currency":"CNY"},"c":"丙","d":"丁","e":[{"k":"2","v":"z"}]})")
          .as_object());
  const Score all = scores.total();
  CHECK(std::array{all.right, all.wrong, all.omitted, all.invented} ==
        std::array<std::size_t, 4>{2, 1, 3, 1});
}
