import type { ComponentType } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { expired, may, request, revision } from "./lib/api";
import { t } from "./lib/preferences";
import { href, rememberList, route } from "./lib/route";
import { leave, readTimeZone } from "./lib/session";
import { term } from "./lib/terms";
import type { Caller, Role } from "./lib/types";
import { Actors } from "./pages/actors";
import { Alerts } from "./pages/alerts";
import { Anomalies } from "./pages/anomalies";
import { AnomalyPage } from "./pages/anomaly";
import { Audit } from "./pages/audit";
import { Companies, CompanyPage } from "./pages/companies";
import { DataTypes } from "./pages/data_types";
import { DuplicatePage, Duplicates } from "./pages/duplicates";
import { Brand, changePassword, LogInAgain, Switches } from "./pages/entrance";
import { Extraction } from "./pages/extraction";
import { Learning } from "./pages/learning";
import { LikelyDuplicates } from "./pages/likely";
import { People, Tokens } from "./pages/people";
import { Pipeline } from "./pages/pipeline";
import { Postings } from "./pages/postings";
import { PushInterfaces } from "./pages/push_interfaces";
import { Quality } from "./pages/quality";
import { RecordPage, Records } from "./pages/records";
import { RuleTree } from "./pages/rule_tree";
import { Rules } from "./pages/rules";
import { Sources } from "./pages/sources";
import { StatisticsPage } from "./pages/statistics";
import { StoryPage } from "./pages/story";
import { Dialogs } from "./ui/dialog";
import { Button, Empty } from "./ui/parts";
import { Aftermath } from "./ui/steps";

interface Page {
  path: string;
  title: string;
  least: Role;
  List: ComponentType<{ title: string }>;
  Item?: ComponentType<{ id: string }>;
}

function page(path: string, title: string, least: Role, List: Page["List"], Item?: Page["Item"]): Page {
  return { path, title, least, List, Item };
}

const menu = (): Record<string, Page[]> => ({
  [t("Inspector", "运行监控")]: [
    page("pipeline", t("Pipeline", "流水线"), "operator", Pipeline),
    page("actors", t("Actors", "监督树"), "operator", Actors),
  ],
  [t("Quality", "数据质量")]: [
    page("anomalies", t("Anomalies", "异常数据"), "collector", Anomalies, AnomalyPage),
    page("duplicates", t("Duplicates", "重复数据"), "operator", Duplicates, DuplicatePage),
    page("statistics", t("Statistics", "统计分析"), "collector", StatisticsPage),
    page("fields", t("Fields", "字段质量"), "collector", Quality),
    page("learning", t("Learning", "自动学习"), "operator", Learning),
    page("alerts", t("Alerts", "告警"), "collector", Alerts),
  ],
  [t("Data", "业务数据")]: [
    page("records", t("Records", "通过的数据"), "operator", Records, RecordPage),
    page("postings", t("Postings", "岗位"), "operator", Postings, StoryPage),
    page("companies", t("Companies", "公司"), "operator", Companies, CompanyPage),
    page("likely", t("Likely duplicates", "疑似重复"), "operator", LikelyDuplicates),
  ],
  [t("Rule base", "规则库")]: [
    page("tree", t("Rule tree", "规则树"), "collector", RuleTree),
    page("rules", t("Rules", "规则"), "collector", Rules),
    page("types", t("Data types", "数据类型"), "collector", DataTypes),
    page("extraction", t("Extraction", "字段抽取"), "operator", Extraction),
    page("sources", t("Sources", "来源"), "operator", Sources),
    page("push-interfaces", t("Push interfaces", "推送接口"), "operator", PushInterfaces),
  ],
  [t("Access", "权限")]: [
    page("people", t("People", "人员"), "operator", People),
    page("tokens", t("Tokens", "令牌"), "admin", Tokens),
    page("audit", t("Audit", "审计日志"), "admin", Audit),
  ],
});

function Content({ shown, id }: { shown: Page | undefined; id: string }) {
  if (!shown) return <Empty title={t("There is no such page", "页面不存在")} />;
  if (!may(shown.least)) {
    return (
      <Empty title={t("Your role cannot open this page", "你的角色无权打开此页面")}>
        {t("It needs the role: ", "所需角色：") + term(shown.least)}
      </Empty>
    );
  }
  return id && shown.Item ? <shown.Item id={id} /> : <shown.List title={shown.title} />;
}

export function Shell({ who }: { who: Caller }) {
  const { page: path, id } = route.use();
  const main = useRef<HTMLElement>(null);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const groups = Object.entries(menu());
  const pages = groups.flatMap(([, each]) => each);
  const isHome = path === "" || path === "setup";
  const shown = pages.find((each) => (isHome ? may(each.least) : each.path === path));
  const title = `${shown?.title ?? ""} ${id} · Winnow`;
  useEffect(() => {
    document.title = title;
    scrollTo(0, 0);
    setMenuOpen(false);
  }, [title]);
  useEffect(() => void readTimeZone(), [revision.use()]);
  rememberList();
  const logOut = () => request("DELETE", "session").then(leave);
  return (
    <div class="shell">
      <Button look="skip" run={() => main.current?.focus()}>
        {t("Skip to the content", "跳到正文")}
      </Button>
      <aside class={isMenuOpen ? "open" : ""}>
        <div class="row spread">
          <Brand />
          <Button look="menu" run={() => setMenuOpen(!isMenuOpen)}>
            {t("Menu", "菜单")}
          </Button>
        </div>
        <nav>
          {groups.map(([heading, members]) => {
            const open = members.filter((each) => may(each.least));
            return (
              <div key={heading} hidden={!open.length}>
                <h2>{heading}</h2>
                {open.map((each) => (
                  <a key={each.path} href={href(each.path)} aria-current={each === shown && "page"}>
                    {each.title}
                  </a>
                ))}
              </div>
            );
          })}
        </nav>
        <footer>
          <p>
            <strong>{who.person}</strong> <span class="muted">{term(who.role)}</span>
          </p>
          <Button look="quiet" run={changePassword}>
            {t("Password", "修改密码")}
          </Button>
          <Button look="quiet" run={logOut}>
            {t("Log out", "退出")}
          </Button>
          <Switches />
        </footer>
      </aside>
      <main ref={main} class="stack" tabIndex={-1}>
        <Aftermath />
        <Content key={`${path}/${id}`} shown={shown} id={id} />
      </main>
      <Dialogs />
      {expired.use() && <LogInAgain name={who.person ?? ""} />}
    </div>
  );
}
