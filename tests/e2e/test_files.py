"""Files as people save them give the same jobs, and bad ones a message."""

import csv
import io
import json

import openpyxl
import pytest

COLUMNS = ["job_title", "salary", "location", "company", "description"]
CHINESE = ["职位名称", "薪资", "工作地点", "公司名称", "岗位描述"]
ROWS = [
    [
        "Java工程师",
        "15-25K",
        "杭州",
        "青禾科技",
        '岗位职责：\n1. 开发订单系统, 维护"支付"接口\n任职要求：\n1. 熟悉Java',
    ],
    [
        "会计",
        "6-8K",
        "成都",
        "远山贸易",
        "岗位职责：\n1. 负责日常账务处理与纳税申报\n任职要求：\n1. 持有会计证",
    ],
]
RECORDS = [dict(zip(COLUMNS, row, strict=True)) for row in ROWS]
JSON_LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def stored(database):
    return [list(row) for row in database.query(f"SELECT {', '.join(COLUMNS)} FROM app_job_data ORDER BY id")]


BY_NUMBER = [f"--map={name}={number}" for number, name in enumerate(COLUMNS, 1)]
SAVED = {
    "lines.jsonl": (JSON_LINES, []),
    "array.json": (json.dumps(RECORDS, indent=2), []),
    "excel.csv": (table([["三月招聘"], [], CHINESE, *ROWS]).encode("utf-8-sig"), []),
    "semicolons.csv": (table([COLUMNS, *ROWS], delimiter=";"), []),
    "windows.csv": (table([CHINESE, *ROWS]).encode("gb18030"), ["--encoding", "gb18030"]),
    "unicode.txt": (table([CHINESE, *ROWS], delimiter="\t").encode("utf-16"), ["--encoding", "utf-16"]),
    "renamed.csv": (table([[*COLUMNS[:4], "备注"], *ROWS]), ["--map", "description=备注"]),
    "no-header.csv": (table(ROWS), BY_NUMBER),
    "book.xlsx": (workbook([["三月招聘"], [], CHINESE, *ROWS]), []),
    "no-header.xlsx": (workbook(ROWS), BY_NUMBER),
}


@pytest.mark.parametrize("name", SAVED)
def test_each_way_of_saving_gives_the_same_rows(winnow, sqlite_database, name):
    content, options = SAVED[name]
    winnow.run("clean", winnow.write(name, content), *options)
    assert stored(sqlite_database) == ROWS
    assert sorted(job["title"] for job in winnow.json_lines("export", "jobs")) == ["Java工程师", "会计"]


def test_the_mapping_is_shown(winnow):
    assert "description ← 岗位描述" in winnow.run("import", "-", stdin=table([CHINESE, *ROWS])).stderr


def test_a_pipe_and_its_file_are_one_arrival(winnow, sqlite_database):
    content = JSON_LINES * 500
    winnow.run("import", "-", stdin=content)
    winnow.run("import", winnow.write("jobs.jsonl", content))
    assert stored(sqlite_database) == ROWS * 500


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (table([CHINESE, *ROWS]).encode("gb18030"), [], "--encoding gb18030"),
        (table([[*COLUMNS[:4], "备注"], *ROWS]), [], '5 "备注"'),
        (table([[*CHINESE, "职位描述"], *ROWS]), [], "could both be description"),
        (table([COLUMNS, *ROWS]), ["--map", "descripton=5"], "descripton is none of the columns"),
        (table([COLUMNS, *ROWS]), ["--map", "description"], "COLUMN=HEADER"),
    ],
    ids=["encoding", "missing", "ambiguous", "misspelt", "malformed"],
)
def test_a_file_that_cannot_be_mapped_is_a_usage_error(winnow, content, options, message):
    assert message in winnow.run("import", winnow.write("jobs.csv", content), *options, expect=2).stderr


def test_a_bad_line_is_named_and_the_rest_is_kept(winnow, sqlite_database):
    winnow.write("jobs.jsonl", JSON_LINES.replace("}\n", '}\n{"job_title": "cut\n', 1))
    assert "jobs.jsonl:2: not valid JSON" in winnow.run("import", "jobs.jsonl", expect=1).stderr
    assert stored(sqlite_database) == ROWS


def test_exported_csv_has_a_bom_and_no_formula(winnow):
    winnow.run("clean", "-", stdin=json.dumps(RECORDS[0] | {"job_title": "=SUM(A1)工程师"}))
    exported = winnow.run("export", "jobs", "--format", "csv").stdout
    assert exported.startswith("\ufeff")
    [job] = csv.DictReader(io.StringIO(exported[1:]))
    assert job["title"] == "'=SUM(A1)工程师"


def test_a_dictionary_with_chinese_headers_and_ids_as_pandas_writes_them(winnow):
    tree = 'ID,名称,上级ID,层级\n1,技术,NaN,1\n2,"后端\n开发",1.0,2\n3.0,其他,2.0,3\n'
    assert "parent_id ← 上级ID" in winnow.run("dict", "import", "categories", "-", stdin=tree).stderr
    entries = [tuple(entry.values()) for entry in winnow.json_lines("dict", "export", "categories")]
    assert entries == [(1, "技术", None, 1), (2, "后端 开发", 1, 2), (3, "其他", 2, 3)]
    refused = winnow.run("dict", "import", "categories", "-", stdin=tree.replace("上级ID", "归属"), expect=1)
    assert "--map parent_id=HEADER" in refused.stderr


def test_only_an_id_loses_the_point_that_pandas_gave_it(winnow):
    [line] = winnow.json_lines("check", "-", "--type", "news", stdin="title,site_id,version\n新版,12.0,2.0\n")
    assert (line["record"]["site_id"], line["record"]["version"]) == ("12", "2.0")


def test_every_column_is_read_kept_or_named(winnow, tmp_path):
    header = ["职位", "最低薪资", "最高薪资", "岗位职责", "任职要求", "加分项", "招聘人数"]
    row = ["会计", "6000", "9000", "负责日常账务处理与纳税申报", "持有会计证", "有审计经验", "2"]
    (tmp_path / "a.csv").write_text(table([header, row]))
    said = winnow.run("clean", "a.csv", "--default", "location=成都").stderr
    assert "under `extra`: 招聘人数\n" in said
    assert "empty in every row: company, experience, education, detail_url." in said
    [job] = winnow.json_lines("export", "jobs")
    assert (job["salary"], job["cities"], job["extra"]) == ("6-9K", ["成都市"], {"招聘人数": "2"})
    assert "有审计经验" in job["bonus"]


def test_an_unmapped_place_stops_the_import(winnow, tmp_path):
    (tmp_path / "a.csv").write_text(table([["职位名称", "薪资", "在哪", "公司名称", "岗位描述"], *ROWS]))
    assert "--map location=在哪" in winnow.run("clean", "a.csv", expect=2).stderr
    assert not (tmp_path / "winnow.db").exists()
    winnow.run("clean", "a.csv", "--map", "location=none")
    extras = {job["source_id"]: job["extra"] for job in winnow.json_lines("export", "jobs")}
    assert extras == {"1": {"在哪": "杭州"}, "2": {"在哪": "成都"}}


@pytest.mark.parametrize(
    "listed",
    ["id,name\n1,Java\n2,会计\n3,其他", "id,name,pid\n7,技术,\n1,Java,7\n8,财务,\n2,会计,8\n3,其他,"],
    ids=["one level", "two levels"],
)
def test_jobs_are_filed_under_the_leaves_of_a_shallow_list(winnow, tmp_path, listed):
    (tmp_path / "categories.csv").write_text(listed)
    (tmp_path / "a.jsonl").write_text(JSON_LINES)
    winnow.run("dict", "import", "categories", "categories.csv")
    winnow.run("clean", "a.jsonl")
    filed = {job["source_id"]: job["category_id"] for job in winnow.json_lines("export", "jobs")}
    assert filed == {"1": 1, "2": 2}


def test_a_title_and_a_new_header_are_named(winnow):
    rows = [["三月招聘"], CHINESE, ROWS[0], COLUMNS, ROWS[1]]
    said = winnow.run("import", winnow.write("a.csv", table(rows))).stderr
    assert said.count("line 1 is left out as a title") == 1
    assert said.count("is taken as a new header") == 1


def test_a_default_does_not_hide_a_column(winnow):
    winnow.write("a.csv", table([["name", "薪资", "位置", "公司名称", "岗位描述"], *ROWS]))
    winnow.run("clean", "a.csv", "--default", "location=苏州", "--default", "job_title=文员")
    found = sorted((job["title"], job["cities"]) for job in winnow.json_lines("export", "jobs"))
    assert found == [("Java工程师", ["杭州市"]), ("会计", ["成都市"])]


@pytest.mark.parametrize("option", ["--encoding=gb18030", "--format=csv", "--map=salary=none"])
def test_a_file_that_is_read_in_another_way_is_new(winnow, option):
    winnow.write("a.csv", "title,pay,jd\nCook,5000,Cooks meals\n")
    for options, added in [([], 1), (["--encoding=UTF-8"], 0), ([option], 1), ([option], 0)]:
        result = winnow.run("import", "a.csv", *options)
        assert f"Imported {added} " in result.stdout + result.stderr


def test_a_salary_bound_is_read_or_flagged(winnow, sqlite_database):
    cases = {
        ("八千", "12000"): "8-12K",
        ("８０００", "１２０００"): "8-12K",
        ("0", "12000"): "12K以下",
        ("8000", "-1"): "8K以上",
        ("NaN", "12000"): "12K以下",
        ("#DIV/0!", "12000"): None,
        ("#N/A", "12000"): None,
        ("8000", "#REF!"): None,
    }
    rows = [["会计", *ends, f"远山{number}号", ROWS[1][4]] for number, ends in enumerate(cases)]
    winnow.run("clean", "-", stdin=table([["职位", "最低薪资", "最高薪资", "公司", "职位描述"], *rows]))
    found = sqlite_database.query(
        "SELECT j.salary, p.flags FROM winnow_posting p JOIN bg_job j ON j.id = p.job_id ORDER BY p.source_id"
    )
    for (salary, flags), expected in zip(found, cases.values(), strict=True):
        assert salary == expected if expected else "salary" in flags


def test_a_tree_is_not_flattened_unseen(winnow):
    def imported(header, *options, expect=0):
        tree = f"id,name,{header}\n1,技术,\n11,后端,1\n2,其他,\n"
        return winnow.run("dict", "import", "categories", "-", *options, stdin=tree, expect=expect).stderr

    assert "parent_id ← 父分类" in imported("父分类")
    assert "--map parent_id=归属" in imported("归属", expect=1)
    assert "unused columns: 归属" in imported("归属", "--map", "parent_id=none")


@pytest.mark.parametrize("command", [["check"], ["rules", "suggest"]])
def test_an_ignored_database_is_named(winnow, command):
    said = winnow.run(*command, "-", "--db", "sqlite://other.db", stdin="{}").stderr
    assert "--db is ignored" in said
    assert "--rules" in said
