#include <array>
#include <catch2/catch.hpp>
#include <random>
#include <set>
#include <sstream>

#include "domain/text/utf8.hpp"
#include "infra/files/postings.hpp"
#include "infra/files/writer.hpp"
#include "tests/infra/files/reading.hpp"

using namespace winnow::files;
using namespace std::string_literals;
using Catch::Contains;
using Catch::StartsWith;
namespace json = boost::json;

namespace {

/// With the causes of problems cut off.
Lines outline(Lines lines) {
  for (auto& line : lines) line = line.substr(0, line.find("! "));
  return lines;
}

ReadOptions with(std::vector<ColumnChoice> map, std::string encoding = "") {
  return {test_options().columns, std::move(map), std::move(encoding)};
}

}  // namespace

TEST_CASE("every way of saving a table gives the same records") {
  const std::string content = GENERATE(
      "title,body\n甲,\"一,二\n三\"\n乙,四\n", "\xEF\xBB\xBF职位,描述\r\n甲,\"一,二\r\n三\"\r\n乙,四",
      "title,body\r\r\n甲,\"一,二\r\n三\"\r\r\n乙,四\r\r\n", "title,body\r甲,\"一,二\n三\"\r乙,四\r",
      "TITLE;Ｂｏｄｙ\n甲;\"一,二\n三\"\n乙;四\n", "sep=;\ntitle;body\n甲;\"一,二\n三\"\n乙;四\n",
      "title\tbody\n甲\t\"一,二\n三\"\n乙\t四\n", "title|body\n甲|\"一,二\n三\"\n乙|四\n",
      "三月招聘,\n导出于,周一\n\n 职位 ,描述（必填）,\n,,\n甲, \"一,二\n三\",\n\n乙,四,\n,\n",
      "title,body\n甲,\"一,二\n三\"\n\xEF\xBB\xBFtitle,body\n乙,四\n",
      "{\"title\":\"甲\",\"body\":\"一,二\\n三\"}\r\n\r\n{\"职位\":\"乙\",\"Body\":\"四\"}",
      "{\"title\":\"甲\",\"body\":\"一,二\\n三\"},\n{\"title\":\"乙\",\"body\":\"四\"},\n",
      "\xEF\xBB\xBF[{\"title\":\"甲\",\"body\":\"一,二\\n三\"},{\"title\":\"乙\",\"body\":\"四\"}]",
      "[\n {\n  \"title\": \"甲\",\n  \"body\": \"一,二\\n三\",\n }\n][\n "
      "{\"title\":\"乙\",\"body\":\"四\"},\n]");
  INFO(content);
  CHECK(read("file", content) == Lines{"title=甲|body=一,二\n三", "title=乙|body=四"});
}

TEST_CASE("a file with no records is empty") {
  CHECK(read("a.csv", "").empty());
  CHECK(read("a.csv", "title,body\n").empty());
  CHECK(read("a.json", " [ ]\n").empty());
  CHECK(read("a.jsonl", "\n\n").empty());
}

TEST_CASE("columns are mapped by alias, by choice and by number") {
  const TemporaryFile file("a.csv", "name,职位,,描述,x,x\n1,2,3,4,5,6\n");
  Reader reader(file.path, test_options());
  CHECK(reader.mapping() == "title ← 职位, body ← 描述");
  CHECK(summary(reader) == Lines{"name=1|title=2|column_3=3|body=4|x=5|x_6=6"});

  CHECK(read("a.csv", "body,Long Text\n1,2\n", with({{"body", "long_text"}})) == Lines{"body_1=1|body=2"});
  CHECK(read("a.csv", "1,2\n3,4\n", with({{"body", "2"}})) ==
        Lines{"column_1=1|body=2", "column_1=3|body=4"});
  CHECK(read("a.csv", "职位,岗位,body\n1,2,3\n", with({{"title", "2"}})) == Lines{"职位=1|title=2|body=3"});
  CHECK(read("a.json", R"({"t": 1.5e3, "n": NaN, "s": "NaN"})", with({{"body", "s"}})) ==
        Lines{"t=1.5E3|n=null|body=NaN"});
  CHECK(read("a.jsonl", "{\"x\":1}\n{\"body\":2}\n") == Lines{"x=1", "body=2"});
}

TEST_CASE("a missing or ambiguous column lists the headers") {
  CHECK_THROWS_WITH(read("a.csv", "title,pay\n1,2\n"), Contains("a.csv: line 1: no column is body") &&
                                                           Contains("--map body=") && Contains(R"(2 "pay")"));
  CHECK_THROWS_WITH(read("a.csv", "甲,一\n乙,二\n"), Contains("=NUMBER") && Contains(R"(1 "甲", 2 "一")"));
  CHECK_THROWS_WITH(read("a.csv", "职位,岗位,body\n"), Contains("could both be title"));
  CHECK_THROWS_WITH(read("a.jsonl", "{\"pay\":1}\n"), Contains("no column is body") && Contains("pay"));
  CHECK_THROWS_WITH(read("a.csv", "title,body\n", with({{"title", "x"}})),
                    Contains("title=x names no column"));
}

TEST_CASE("a broken CSV row hurts only itself") {
  const auto* content =
      "title,body\na,\"open\nb,\"good\"\nc,1,2\nd,5\" disk\n\"Top\" e,x\nf,\xFF\nlost\ng,\"end";
  CHECK(outline(read("a.csv", content)) == Lines{"2", "title=b|body=good", "4", "title=d|body=5\" disk",
                                                 "title=\"Top\" e|body=x", "7", "8", "9"});
}

TEST_CASE("quotes that never close are searched once") {
  std::string content = "title,body\n";
  for (int row = 0; row < 20'000; ++row) content += "a\",\"\n";
  CHECK(read("a.csv", content).size() >= 16'000);
}

TEST_CASE("a record above the header is reported, not taken for a title") {
  CHECK(read("a.csv", "Report\n1,2,3\ntitle,body,x\n4,5,6\n") ==
        Lines{"2! the row is above the header, which is on line 3", "title=4|body=5|x=6"});
}

TEST_CASE("comment lines in JSON are passed over") {
  CHECK(read("file", "# export\n{\"body\":1}\n// {\"body\":2}\n") == Lines{"body=1"});
  CHECK(read("file", "// export\n[\n  // one, two\n  {\"body\":1}\n]") == Lines{"body=1"});
}

TEST_CASE("a broken JSON record hurts only itself") {
  CHECK(outline(read("a.jsonl", "oops\n{\"body\":1}\n{\"body\":\"cut\n[1]\n{\"body\":2}\n")) ==
        Lines{"1", "body=1", "3", "4", "body=2"});
  CHECK(outline(read("a.json", "[\n{\"body\":[\"cut\n{\"body\":\"}\\\"\"},\n7,{\"body\":x},{\"body\":2}]")) ==
        Lines{"2", "body=}\"", "4", "4", "body=2"});
  CHECK_THAT(read("a.json", "[\n{\"body\":1},\n").at(1), Contains("cut short"));

  const TemporaryFile file("a.json", R"([{"body":1},{"body":?}])");
  Reader reader(file.path, {});
  CHECK(reader.next()->position == 1);
  const auto broken = *reader.next();
  CHECK(broken.line == 1);
  CHECK(broken.position == 2);
  CHECK(broken.raw == R"({"body":?})");
}

TEST_CASE("text is UTF-8 unless an encoding is named") {
  const auto* gb18030 = "\xB8\xDA\xCE\xBB,body\n\xBC\xD7,\x95\x34\xB2\x35\n";
  CHECK(read("a.csv", gb18030, with({}, "gb18030")) == Lines{"title=甲|body=𠮷"});
  CHECK_THROWS_WITH(read("a.csv", gb18030), Contains("line 1") && Contains("--encoding gb18030"));
  CHECK_THAT(read("a.jsonl", "{\"body\":1}\n{\"body\":\"\xBC\xD7\"}\n").at(1),
             StartsWith("2! ") && Contains("--encoding gb18030"));
  CHECK(outline(read("a.csv", "body\n\x81\n\xBC\xD7\n", with({}, "gb18030"))) == Lines{"2", "body=甲"});

  const auto utf16 =
      "\xFF\xFE"
      "b\0o\0d\0y\0\n\0\x32\x75"s;
  CHECK(read("a.txt", utf16, with({}, "utf-16")) == Lines{"body=甲"});
  CHECK_THROWS_WITH(read("a.txt", utf16), Contains("--encoding utf-16"));
  CHECK_THROWS_WITH(read("a.csv", "body\n", with({}, "klingon")), Contains("unknown encoding"));
}

TEST_CASE("a record past a limit is refused, and the next one is read") {
  const std::string huge(limits::record_bytes + 5, 'x');
  for (const auto& content : {"body\n" + huge + "\n1\n", "\n{\"body\":\"" + huge + "\"}\n{\"body\":1}\n",
                              "[\n{\"body\":\"" + huge + "\"},{\"body\":1}]"}) {
    CHECK(read("file", content) == Lines{"2! the record is over the limit of 16 MB", "body=1"});
  }
  CHECK(read("a.jsonl", "{\"body\":" + std::string(100'000, '[') + "\n{\"body\":1}") ==
        Lines{"1! the record is nested over 64 deep", "body=1"});
  CHECK(read("a.csv", "title,body\n" + std::string(20'000, ',') + "\n,1") ==
        Lines{"2! the row has over 16384 cells", "body=1"});
}

TEST_CASE("what is no file of records is named") {
  CHECK_THROWS_WITH(Reader("absent.csv", {}), "absent.csv: No such file or directory");
  CHECK_THROWS_WITH(Reader("tests", {}), Contains("folder"));
  CHECK_THROWS_WITH(read("a.xls", "\xD0\xCF\x11\xE0"), Contains("save it as xlsx"));
  CHECK_THROWS_WITH(read("a.gz", "\x1F\x8B\x08"), Contains("compressed"));
}

TEST_CASE("a pipe has the digest and records of the same file") {
  const std::string content = "title,body\n甲,一\n";
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  REQUIRE(write(ends[1], content.data(), content.size()) == std::ssize(content));
  close(ends[1]);
  Reader piped("/dev/fd/" + std::to_string(ends[0]), test_options());
  close(ends[0]);

  const TemporaryFile same("same.csv", content);
  const TemporaryFile other("other.csv", content + "乙,二\n");
  CHECK(piped.digest() == Reader(same.path, {}).digest());
  CHECK(piped.digest() == Reader::of_text(content, "body", {}).digest());
  CHECK(piped.digest() != Reader(other.path, {}).digest());
  CHECK(summary(piped) == Lines{"title=甲|body=一"});
  CHECK(piped.bytes_read() == content.size());
  CHECK(piped.size() == content.size());
}

TEST_CASE("a record becomes a raw posting") {
  const TemporaryFile file("a.json", R"({"职位名称": "会计\u0000", "Salary": 12.5, "city": ["上海", "杭州"],
      "company": null, "工作年限": 3, "岗位职责": ["记账", "报税"], "任职要求": "细心"})");
  const auto posting = to_raw_posting(Reader(file.path, {posting_columns()}).next()->record);
  CHECK(posting.job_title == "会计");
  CHECK(posting.salary == "12.5");
  CHECK(posting.location == "上海,杭州");
  CHECK(posting.company.empty());
  CHECK(posting.experience == "3");
  CHECK(posting.description == "记账\n报税\n任职要求：\n细心");
}

TEST_CASE("a stray quote after a cell of several lines is text") {
  CHECK(read("a.csv", "title,body\n\"a\nb\",5\" \"disk\"\nc,d\n") ==
        Lines{"title=a\nb|body=5\" \"disk\"", "title=c|body=d"});
}

TEST_CASE("rows follow the last header above them") {
  CHECK(read("a.csv", "title,body\na,b\n描述,x,职位\nc,d,e\nx,职位,描述\nf,g,h\n") ==
        Lines{"title=a|body=b", "body=c|x=d|title=e", "x=f|title=g|body=h"});
  CHECK(read("a.csv", "title,body,x\n职位,描述,12\n") == Lines{"title=职位|body=描述|x=12"});

  const Lines lines = read("a.csv", "title,body,x\nx,y,title\na,b,c\ntitle,body\nd,e\n");
  REQUIRE(lines.size() == 2);
  CHECK_THAT(lines[0], StartsWith("3! under the header on line 2, no column is body"));
  CHECK(lines[1] == "title=d|body=e");
}

TEST_CASE("the first row of a table is not taken for a title") {
  CHECK(read("a.csv", ",text\n0,a\n1,b\n", {}) == Lines{"column_1=0|text=a", "column_1=1|text=b"});
  CHECK(read("a.csv", ",body\n0,a\n") == Lines{"column_1=0|body=a"});
  CHECK(outline(read("a.csv", "x,y\nA,good\nC,one, two, three, four\nD,fine\n", {})) ==
        Lines{"x=A|y=good", "3", "x=D|y=fine"});
  CHECK(read("a.csv", "Report\nx,y\n1,2\n", {}) == Lines{"x=1|y=2"});
}

TEST_CASE("a file of one column is not split") {
  CHECK(read("a.csv", "x\na\nb\nStorm | BBC\nTeam | CNN\nPrices | FT\n", {}).size() == 5);
  CHECK(read("a.csv", "body\na; b\nc; d\n") == Lines{"body=a; b", "body=c; d"});
  CHECK(read("a.csv", "Report\nx;y\n1;2\n", {}) == Lines{"x=1|y=2"});
}

TEST_CASE("a row whose values are also names of columns is a record") {
  CHECK(read("a.csv",
             "职位,公司,公司性质,薪资,计薪方式,查看,职位描述\n保安,乙物业,企业,面议,月薪,详情,巡逻\n",
             {posting_columns()}) == Lines{"job_title=保安|company=乙物业|公司性质=企业|salary=面议|salary_"
                                           "period=月薪|查看=详情|description=巡逻"});
}

TEST_CASE("a later header is checked by its values too") {
  const std::string first = "职位,公司,城市,职位描述\n会计,甲,苏州,记账\n";
  const Lines lines =
      read("a.csv",
           first + "zw,公司,城市,职位描述\n出纳,乙,无锡,付款\nname,公司,位置,职位描述\n司机,丙,杭州,开车\n",
           {posting_columns()});
  REQUIRE(lines.size() == 3);
  CHECK_THAT(lines[1], StartsWith("4! ") && Contains("--map job_title=zw"));
  CHECK_THAT(lines[2], Contains("job_title=司机") && Contains("location=杭州"));
}

TEST_CASE("a salary is put together from its columns") {
  const auto salary = [](const std::string& headers, const std::string& cells) {
    auto reader = Reader::of_text("jd," + headers + "\n记账," + cells, "a.csv", {posting_columns()});
    return to_raw_posting(reader.next()->record).salary;
  };
  CHECK(salary("最低薪资,最高薪资", "9000,15000") == "9000-15000");
  CHECK(salary("salaryFrom,salaryTo", "9000,0") == "9000以上");
  CHECK(salary("薪资下限(K),薪资上限(K)", "9,15") == "9-15K");
  CHECK(salary("最低年薪（万）,最高年薪（万）", ",30") == "30万/年以下");
  CHECK(salary("min_amount,max_amount,interval,currency", "20,30,hourly,USD") == "20-30/hourly USD");
  CHECK(salary("日薪,min_salary", "200,1") == "200元/天");
  CHECK(salary("薪资（元/月）", "面议") == "面议");
}

TEST_CASE("a title or a place is known by its values") {
  const auto first = [](const std::string& content) {
    return to_raw_posting(Reader::of_text(content, "file", {posting_columns()}).next()->record);
  };
  const auto named = first(R"({"name": "高级会计（急招）", "位置": ["苏州", "无锡"], "jd": "记账"})");
  CHECK(named.job_title == "高级会计（急招）");
  CHECK(named.location == "苏州,无锡");
  CHECK(first("name,jd,单位\n王先生,记账,苏州远山贸易有限公司\n").job_title.empty());
  CHECK_THROWS_WITH(first("jd,zw,dd\n记账,会计,苏州-园区\n"),
                    Contains("--map job_title=zw") && Contains("--map location=dd"));
}

TEST_CASE("written CSV is safe in a spreadsheet") {
  std::ostringstream out;
  Writer writer(out, Format::csv, {"id", "=x"});
  writer.write({{"id", 1234567890123456789}, {"=x", "=cmd|' /c calc'!A0"}});
  writer.write({{"id", -5}, {"=x", " @SUM(A1;A2)"}});
  writer.write({{"id", "007"}, {"=x", json::array{"甲", 0.5}}});
  writer.write({{"id", nullptr}, {"=x", "10-20"}, {"other", 1}});
  CHECK(out.str() ==
        "\xEF\xBB\xBFid,'=x\r\n\"1234567890123456789\t\",'=cmd|' /c calc'!A0\r\n-5,\"' @SUM(A1;A2)\"\r\n"
        "\"007\t\",\"[\"\"甲\"\",0.5]\"\r\n,\"10-20\t\"\r\n");
}

TEST_CASE("a failed write throws") {
  std::ofstream full("/dev/full");
  Writer writer(full, Format::jsonl);
  writer.write({{"a", 1}});
  CHECK_THROWS_WITH(writer.finish(), Contains("could not be written"));
}

TEST_CASE("what is written reads back, across block boundaries") {
  const Lines parts = {"a", "职", "𠮷", ",", ";", "\"", "\n", "\\", "{", "]", "=", "-", "0", "x y"};
  const auto format = GENERATE(Format::csv, Format::jsonl);
  std::mt19937 random(1);
  std::ostringstream out;
  Writer writer(out, format, {"title", "body"});
  Lines expected;
  for (int row = 0; row < 8000; ++row) {
    std::string body;
    for (auto count = 1 + random() % 40; count > 0; --count) body += parts[random() % parts.size()];
    if (body.starts_with('\n')) body[0] = 'a';
    writer.write({{"title", std::to_string(row)}, {"body", body}});
    expected.push_back("title=" + std::to_string(row) + "|body=" + body);
  }
  CHECK((read("file", out.str()) == expected));
}

TEST_CASE("any bytes give distinct positions and valid text") {
  const Lines parts = {"a", ",", "\"", "\n", "\r", "{",    "}",
                       "[", "]", ":",  "\\", " ",  "\xFF", "{\"body\":1}"};
  const auto* start =
      GENERATE("title,body\n\n1,2\n3,4\n", "[{\"body\":1},\n{},\n{},\n", "{\"body\":1}\n{}\n{}\n");
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    std::string content = start;
    for (int count = 0; count < 20; ++count) content += parts[random() % parts.size()];
    INFO(content);
    auto reader = Reader::of_text(content, "file", test_options());
    std::set<std::int64_t> positions;
    while (const auto item = reader.next()) {
      REQUIRE(positions.insert(item->position).second);
      REQUIRE(winnow::text::is_valid_utf8(item->raw + json::serialize(item->record)));
    }
  }
}
