#include <atomic>
#include <catch2/catch.hpp>
#include <random>
#include <set>
#include <thread>

#include "domain/errors.hpp"
#include "domain/jobs/dictionaries/dictionaries.hpp"

using namespace winnow;

namespace {

using Cases = std::initializer_list<std::pair<const char*, const char*>>;
using Strings = std::vector<std::string>;
using Ids = std::vector<std::int64_t>;

const Dictionaries& starter() {
  static const Dictionaries dictionaries(starter_entries());
  return dictionaries;
}

std::string cities(const Dictionaries& dictionaries, std::string_view location) {
  std::string codes;
  for (const std::string& code : dictionaries.cities_in(location)) codes += (codes.empty() ? "" : " ") + code;
  return codes;
}

std::string category(const Dictionaries& dictionaries, std::string_view title, std::string_view body = "") {
  const Ids ids = dictionaries.likely_categories(title, body, 1);
  return ids.empty() ? "" : dictionaries.category(ids.front())->name;
}

std::string industry(const Dictionaries& dictionaries, std::string_view requirements) {
  const auto id = dictionaries.required_industry(requirements);
  return id ? dictionaries.industry(*id)->name : "";
}

/// Leaves numbered from 10, under one branch.
std::vector<TreeEntry> tree_of(const Strings& leaves, int leaf_level) {
  std::vector<TreeEntry> tree{{1, "全部", {}, 1}};
  if (leaf_level == 3) tree.push_back({2, "职位", 1, 2});
  for (std::int64_t id = 10; const std::string& name : leaves)
    tree.push_back({id++, name, leaf_level - 1, leaf_level});
  return tree;
}

}  // namespace

TEST_CASE("a location gives its cities") {
  for (const auto& [location, codes] : Cases{{"杭州·余杭区·仓前", "330100"},
                                             {"四川省成都市武侯区", "510100"},
                                             {"武汉、长沙/武汉", "420100 430100"},
                                             {"天津重庆", "120000 500000"},
                                             {"北京海淀区 上海浦东", "110000 310000"},
                                             {"上海 太仓", "310000 320500"},
                                             {"义乌", "330700"},
                                             {"沛县", "320300"},
                                             {"滨海新区", "120000"},
                                             {"济源", "419001"},
                                             {"东莞长安镇", "441900"},
                                             {"延边", "222400"},
                                             {"锡林郭勒", "152500"},
                                             {"中国香港", "810000"},
                                             {"台北", "710000"},
                                             {"青岛市南区香港中路", "370200"},
                                             {"南京西路", ""},
                                             {"台州路桥区", "331000"},
                                             {"上海·长宁区·中山公园", "310000"},
                                             {"朝阳", "211300"},
                                             {"长春 朝阳", "220100"},
                                             {"朝阳, 北京", "110000"},
                                             {"吉林", "220200"},
                                             {"吉林-四平", "220300"},
                                             {"海南", ""},
                                             {"海南州", "632500"},
                                             {"鼓楼区", ""},
                                             {"福建鼓楼区", "350100"},
                                             {"华南区", ""},
                                             {"河北", ""},
                                             {"Shenzhen, China", "440300"},
                                             {"Nanjing West Road, Shanghai", "310000"},
                                             {"远程", ""},
                                             {"", ""}}) {
    CAPTURE(location);
    CHECK(cities(starter(), location) == codes);
  }
}

TEST_CASE("a region table's structure comes from its codes") {
  const Dictionaries own({.regions = {{"110000", "北京市", {}, 0},
                                      {"110100", "市辖区", {}, 0},
                                      {"110108", "海淀区", {}, 0},
                                      {"3301", "杭州", {}, 7},
                                      {"330110000000", "余杭区", {}, 7},
                                      {"429000", "省直辖县级行政区划", {}, 2},
                                      {"429004", "仙桃市", "429000", 3}}});
  CHECK(cities(own, "海淀区") == "110000");
  CHECK(cities(own, "市辖区").empty());
  CHECK(cities(own, "余杭区、仙桃") == "3301 429004");
  CHECK(cities(own, "杭州市") == "3301");
  CHECK(cities(own, "Shanghai").empty());
}

TEST_CASE("a title's head noun decides its category") {
  for (const auto& [title, name] : Cases{{"Java讲师", "IT讲师"},
                                         {"AI产品经理", "AI产品经理"},
                                         {"软件销售", "软件销售"},
                                         {"Java测试工程师", "软件测试"},
                                         {"初中物理老师", "理科教师"},
                                         {"产品经理（Java方向）", "产品经理"},
                                         {"渠道部-Python开发", "Python开发"},
                                         {"NLP算法工程师", "自然语言处理"},
                                         {"Python算法工程师", "算法工程师"},
                                         {"数据分析员", "数据分析"},
                                         {"前端高级架构师", "前端开发"},
                                         {"AI方向产品实习生", "AI产品经理"},
                                         {"行政专员/助理", "行政专员"},
                                         {"弱电工程师", "弱电工程师"},
                                         {"土建项目经理", "工程项目经理"},
                                         {"急招焊工包吃住", "焊工"},
                                         {"电子厂长白班", "普工"},
                                         {"收银员 带薪培训", "收银员"},
                                         {"Registered Nurse", "护士"},
                                         {"合伙创业", ""},
                                         {"专员", ""},
                                         {"", ""}}) {
    CAPTURE(title);
    CHECK(category(starter(), title) == name);
  }
}

TEST_CASE("the body decides only what the title leaves open") {
  const char* java = "使用Java、Spring Boot和MyBatis开发接口，熟悉JVM、Dubbo、Redis与MySQL。";
  CHECK(category(starter(), "高级工程师", java) == "Java开发");
  CHECK(category(starter(), "猎头顾问", java) == "猎头顾问");
  CHECK(category(starter(), "项目经理", "负责工地施工、分包与竣工验收，持一级建造师证。") == "工程项目经理");
  CHECK(category(starter(), "诚聘英才", "身体健康，会用Excel。").empty());
}

TEST_CASE("a shortlist adds neighbours and faint leads") {
  const Ids ids = starter().likely_categories("面点师", "", 40);
  REQUIRE(ids.size() > 3);
  CHECK(starter().category(ids[0])->name == "面点烘焙师");
  CHECK(starter().category(ids[1])->parent_id == starter().category(ids[0])->parent_id);
  CHECK(!starter().likely_categories("诚聘英才", "会用Excel。", 40).empty());
  CHECK(starter().likely_categories("zzz", "", 40).empty());
}

TEST_CASE("a user's own trees are matched by name") {
  const Dictionaries own(
      {.categories = tree_of({"C/C++", "销售经理/主管", "销售专员", "其他销售职位", "焊工", "氩弧焊工",
                              "钢琴教师", "美术教师", "沉浸式剧场引导师", "驯鹰师", "其他职位"},
                             3),
       .industries = tree_of({"证券/期货", "电子商务", "茶叶"}, 2)});
  for (const auto& [title, name] : Cases{{"Qt开发工程师", "C/C++"},
                                         {"销售主管", "销售经理/主管"},
                                         {"业务员", "销售专员"},
                                         {"电焊师傅", "焊工"},
                                         {"氩弧焊工（包住）", "氩弧焊工"},
                                         {"钢琴老师", "钢琴教师"},
                                         {"资深驯鹰师", "驯鹰师"},
                                         {"沉浸式剧场引导员", "沉浸式剧场引导师"},
                                         {"销售专员（双休）", "销售专员"},
                                         {"护士", ""}}) {
    CAPTURE(title);
    CHECK(category(own, title) == name);
  }
  CHECK(own.category(*own.other_category())->name == "其他职位");
  CHECK(industry(own, "有券商工作经验") == "证券/期货");
  CHECK(industry(own, "三年茶叶行业经验") == "茶叶");
}

TEST_CASE("the category for postings that fit none is a leaf") {
  CHECK(!Dictionaries({.categories = tree_of({"焊工"}, 3)}).other_category());
  CHECK(Dictionaries({.categories = tree_of({"焊工"}, 3)}, 10).other_category() == 10);
  CHECK_THROWS_AS(Dictionaries({.categories = tree_of({"焊工"}, 3)}, 2), UsageError);
}

TEST_CASE("an industry is required only where experience in it is asked for") {
  for (const auto& [text, name] : Cases{{"3年以上医疗器械行业销售经验", "医疗器械"},
                                        {"有银行、保险等相关工作经验", "银行"},
                                        {"有电商经验者优先；两年以上物流公司工作经历", "物流"},
                                        {"有餐饮从业经历者优先", "餐饮"},
                                        {"三年以上软件开发经验", ""},
                                        {"教育背景：本科", ""},
                                        {"金融、经济专业背景", ""},
                                        {"无需保险行业经验", ""},
                                        {"热爱游戏行业，有两年开发经验", ""},
                                        {"有海外留学经历", ""}}) {
    CAPTURE(text);
    CHECK(industry(starter(), text) == name);
  }
}

TEST_CASE("skills match as words and keep their canonical spelling") {
  const auto skills = [](std::string_view text) { return starter().skill_keywords_in(text, 8); };
  CHECK(skills("熟悉springboot、ＭＹＳＱＬ和vue3") == Strings{"Spring Boot", "MySQL", "Vue"});
  CHECK(skills("JavaScript") == Strings{"JavaScript"});
  CHECK(skills("C++11或C#") == Strings{"C++", "C#"});
  CHECK(skills("C/C++，Python、R") == Strings{"C语言", "C++", "Python", "R"});
  CHECK(skills("Google的HR，B2C与C端业务，C轮，R&D，go ahead").empty());
  CHECK(skills("会办公软件，持叉车证") == Strings{"叉车证", "Office"});
  CHECK(starter().skill_keywords_in("Java、Redis、Redis", 1) == Strings{"Redis"});
}

TEST_CASE("tags of the title come first, and commonplace ones last") {
  CHECK(starter().function_tags_in("用户运营", "有团队合作精神，负责策划活动", 5) ==
        Strings{"用户运营", "活动策划", "团队协作"});
}

TEST_CASE("pool skills come from that category's pool, by any spelling") {
  const Dictionaries own(
      {.skills = {
           {1, "Kubernetes", 7}, {2, "Java", 7}, {3, "Kubernetes", 8}, {4, "客户开发", 7}, {5, "驯鹰", 7}}});
  CHECK(own.pool_skills_in(7, "会驯鹰、k8s和JavaScript，能拓展客户") == Ids{1, 4, 5});
  CHECK(own.pool_skills_in(9, "k8s").empty());
}

TEST_CASE("any text gives distinct known ids, from several threads at first use") {
  const Strings pieces{"北京", "朝阳", "区", "路",   "/",        " ",      "-",    "（",
                       "）",   "Java", "C",  "销售", "经理",     "分析员", "数据", "金融",
                       "行业", "经验", "，", "\xff", "\xe4\xb8", "工程师"};
  const Dictionaries fresh(starter_entries());
  std::atomic<int> faults = 0;
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (unsigned seed = 0; seed < 3; ++seed) {
    threads.emplace_back([&, seed] {
      std::mt19937 random(seed);
      for (int round = 0; round < 500; ++round) {
        std::string text;
        for (auto length = random() % 12; length > 0; --length) text += pieces[random() % pieces.size()];
        const Ids ids = fresh.likely_categories(text, text, 12);
        faults += ids.size() > 12 || std::set(ids.begin(), ids.end()).size() != ids.size();
        for (const std::int64_t id : ids) faults += !fresh.is_category_leaf(id);
        for (const std::string& code : fresh.cities_in(text)) faults += fresh.region(code) == nullptr;
        if (const auto id = fresh.required_industry(text)) faults += !fresh.is_industry_leaf(*id);
        faults += fresh.skill_keywords_in(text, 1).size() > 1;
      }
    });
  }
  threads.clear();
  CHECK(faults == 0);
}

TEST_CASE("the body narrows a broad title, by its first lines above all") {
  const auto of = [](std::string_view title, std::string_view body) {
    return starter().category(starter().likely_categories(title, body, 1).at(0))->name;
  };
  const std::string vision = "研发目标检测、图像分割和人脸识别模型。";
  const std::string language = "研发文本分类、实体识别和机器翻译模型。";
  CHECK(of("算法工程师", vision + language) == "计算机视觉");
  CHECK(of("算法工程师", language + vision) == "自然语言处理");
  CHECK(of("深度学习工程师", vision) == "计算机视觉");
  CHECK(of("后端开发工程师", "编写代码，熟悉编程、数据结构、设计模式和Git。") == "后端开发");
}
