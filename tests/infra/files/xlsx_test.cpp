#include <zip.h>

#include <catch2/catch.hpp>
#include <map>

#include "tests/infra/files/reading.hpp"

using namespace winnow::files;
using Catch::Contains;

namespace {

constexpr auto header = R"(<row r="1"><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>)";

std::string row(const std::string& cells) {
  return "<row>" + cells + "</row>";
}

/// A workbook laid out as Excel does it, with one sheet for each string of rows.
struct WorkbookFile : TemporaryFile {
  explicit WorkbookFile(const Lines& sheets, const std::string& properties = "",
                        const std::string& prolog = "")
      : TemporaryFile("a.xlsx", "") {
    std::map<std::string, std::string> parts = {
        {"xl/sharedStrings.xml",
         "<sst><si><t>职位</t></si><si><t>描述</t></si>"
         "<si><r><t>一_x000D_\n</t></r><r><t>&amp;二</t></r><rPh><t>yi</t></rPh></si></sst>"},
        {"xl/styles.xml",
         R"(<styleSheet><numFmts><numFmt numFmtId="176" formatCode="yyyy&quot;年&quot;m/d h:mm"/>)"
         R"(<numFmt numFmtId="177" formatCode="[Red]0&quot;days&quot;"/></numFmts><cellStyleXfs><xf/></cellStyleXfs>)"
         R"(<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="176"/><xf numFmtId="177"/></cellXfs></styleSheet>)"}};
    std::string listed;
    std::string links = R"(<Relationship Type="x/sharedStrings" Target="sharedStrings.xml"/>)"
                        R"(<Relationship Type="x/styles" Target="/xl/styles.xml"/>)";
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const auto id = "s" + std::to_string(i + 1);
      listed += R"(<sheet name=")" + id + R"(" r:id=")" + id + R"("/>)";
      links += R"(<Relationship Type="x/worksheet" Id=")" + id + R"(" Target=")" + id + R"(.xml"/>)";
      parts["xl/" + id + ".xml"] = prolog + "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>";
    }
    parts["xl/workbook.xml"] = "<workbook>" + properties + "<sheets>" + listed + "</sheets></workbook>";
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";

    zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, xml] : parts) {
      zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
    }
    REQUIRE(zip_close(archive) == 0);
  }

  Lines read() const {
    Reader reader(path, test_options());
    return summary(reader);
  }
};

}  // namespace

TEST_CASE("a workbook's cells read as they show") {
  const auto [cell, text] = GENERATE(table<std::string, std::string>({
      {R"(t="s"><v>2</v>)", "一\n&二"},
      {R"(t="inlineStr"><is><t>三</t></is>)", "三"},
      {R"(t="str"><f>A1</f><v>四</v>)", "四"},
      {R"(t="b"><v>1</v>)", "true"},
      {R"(><v>1234567890123456789</v>)", "1234567890123456789"},
      {R"(><v>0.10000000000000001</v>)", "0.1"},
      {R"(s="1"><v>45717</v>)", "2025-03-01"},
      {R"(s="2"><v>45717.395833333336</v>)", "2025-03-01 09:30:00"},
      {R"(s="3"><v>45717</v>)", "45717"},
  }));
  CHECK(WorkbookFile({header + row(R"(<c r="B2" )" + cell + "</c>")}).read() == Lines{"body=" + text});
}

TEST_CASE("dates can count from 1904") {
  const WorkbookFile file({header + row(R"(<c/><c s="1"><v>44255</v></c>)")},
                          R"(<workbookPr date1904="1"/>)");
  CHECK(file.read() == Lines{"body=2025-03-01"});
}

TEST_CASE("every sheet with the wanted columns is read") {
  const auto data = header + std::string(R"(<row r="5"><c r="B5"><v>7</v></c></row>)");
  const WorkbookFile file({row("<c><v>1</v></c>"), data, "", data});
  Reader reader(file.path, test_options());
  CHECK(reader.mapping() == "title ← 职位, body ← 描述");
  const auto first = *reader.next();
  const auto second = *reader.next();
  CHECK(first.line == 5);
  CHECK(second.line == 5);
  CHECK(first.position != second.position);
  CHECK_FALSE(reader.next());
  CHECK(reader.bytes_read() == reader.size());
}

TEST_CASE("a damaged workbook keeps its good rows") {
  const auto lines =
      WorkbookFile({header + row(R"(<c t="s"><v>99</v></c>)") + row("<c><v>1</v></c>") + "<row>"}).read();
  REQUIRE(lines.size() == 3);
  CHECK_THAT(lines[0], Contains("2! a cell names a text"));
  CHECK(lines[1] == "title=1");
  CHECK_THAT(lines[2], Contains("the rest is not read"));
  CHECK_THROWS_WITH(read("cut.xlsx", "PK\3\4 and no more"), Contains("damaged or cut short"));
}

TEST_CASE("bombs in a workbook are refused") {
  CHECK_THROWS_WITH(WorkbookFile({header}, "", R"(<!DOCTYPE a [<!ENTITY b "c">]>)").read(),
                    Contains("DOCTYPE"));
  CHECK_THROWS_WITH(WorkbookFile({std::string(limits::record_bytes, ' ')}).read(),
                    Contains("200 times its size"));
}
