import type { ComponentChildren } from "preact";
import { change, itemPath, request } from "../lib/api";
import { asText, count } from "../lib/format";
import { type Page, useGet, useItems, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { backTo, go, href, route, withQuery } from "../lib/route";
import { noOption, type Option, term, termOptions } from "../lib/terms";
import type { Company, Posting, Values } from "../lib/types";
import type { FieldList } from "../ui/fields";
import { Filters, Tabs } from "../ui/filters";
import { openForm } from "../ui/form";
import { Badge, Button, Card, Crawled, Empty, Facts, Header, Loaded } from "../ui/parts";
import { List, Table } from "../ui/table";
import { correct, termFields, useIndustryField, useLeaves, useRegions } from "./corrections";
import { CompanyNames } from "./merges";
import { postingColumns } from "./postings";

const texts = [
  "company_type",
  "scale",
  "founded_year",
  "financing_stage",
  "latest_valuation",
  "address",
  "website",
];

export function Companies({ title }: { title: string }) {
  const { q, state, cursor } = route.use().query;
  const states = termOptions("incomplete", "in_progress", "complete", "unknown", "disabled");
  return (
    <>
      <Header
        title={title}
        about={t(
          "The employers that postings name. A model completes their profiles.",
          "岗位中出现的公司，其资料由模型补全。",
        )}
      />
      <div class="row spread">
        <Tabs name="state" current={state ?? ""} options={[noOption(t("All", "全部")), ...states]} />
        <Filters of={[["q", t("Search by name", "按名称搜索")]]} />
      </div>
      <List
        from={usePage<Company>("companies", { q, state, cursor })}
        filtered={Boolean(q || state)}
        link={(row) => href(`companies/${row.id}`)}
        columns={[
          [term("short_name"), (row) => row.short_name, "main"],
          [t("Full name", "全称"), (row) => row.name, "clip"],
          [term("company_type"), (row) => asText(row.company_type), "clip"],
          [term("scale"), (row) => asText(row.scale), "clip"],
          [term("financing_stage"), (row) => asText(row.financing_stage), "clip"],
          [t("Jobs", "职位数"), (row) => count(row.jobs), "number"],
          [term("state"), (row) => <Badge of={row.state} />],
        ]}
        empty={
          <Empty title={t("No companies yet", "还没有公司")}>
            {t("A company is added with its first cleaned posting.", "公司会随它的第一个岗位一起入库。")}
          </Empty>
        }
      />
    </>
  );
}

function useCompanyFields(): FieldList {
  return [
    ...termFields("text", "short_name"),
    { key: "name", label: t("Full name", "全称") },
    { key: "region_code", label: term("region_code"), options: [noOption(), ...useRegions()] },
    useIndustryField(),
    ...termFields("text", ...texts, "logo_url"),
    ...termFields("lines", "tags", "news"),
    ...termFields("area", "summary", "description"),
  ];
}

function merge(company: Company) {
  const useFields = ({ q }: Values): FieldList => {
    const found = useItems<Company>(withQuery("companies", { q: asText(q).trim() }));
    const options = found
      .filter(({ id, state }) => id !== company.id && state !== "disabled")
      .map((each): Option => [each.id, `${each.short_name} · ${each.name ?? ""} (${count(each.jobs)})`]);
    return [
      { key: "q", label: t("Search by name", "按名称搜索"), resets: { into: "" } },
      { key: "into", label: t("Merge into", "合并到"), required: true, options: [noOption(), ...options] },
    ];
  };
  openForm<Values>(`${term("merge")} ${company.short_name}`, {
    initial: { q: company.short_name.slice(0, 2) },
    about: t(
      `Its jobs (${count(company.jobs)}) and later postings under its names go to the other company. So does its profile, if the other has none. This one is disabled.`,
      `它的 ${count(company.jobs)} 个职位以及今后同名的岗位都归入另一家公司；对方没有资料时，资料也一并转入。它自己将被停用。`,
    ),
    verb: term("merge"),
    danger: true,
    fields: useFields,
    async submit({ into }) {
      const other = await change<Company>("POST", `${itemPath("companies", company.id)}/merge`, {
        into,
        expected: { state: company.state },
      });
      go(href(`companies/${other.id}`));
    },
  });
}

function Profile({ company }: { company: Company }) {
  const named = (options: Option[], key: string) =>
    options.find(([id]) => id === company[key])?.[1] ?? company[key];
  const values: Values = {
    ...company,
    industry_id: named(useLeaves("industries"), "industry_id"),
    region_code: named(useRegions(), "region_code"),
  };
  const legend = Boolean(company.supplied_by_model?.length) && (
    <small class="muted">† {t("From the model, unverified", "由模型提供，未经核实")}</small>
  );
  const fact = (key: string, label = term(key)): [string, ComponentChildren] => [
    label,
    <>
      <Crawled value={values[key]} />{" "}
      {company.supplied_by_model?.includes(key) && <span class="muted">†</span>}
    </>,
  ];
  return (
    <div class="columns">
      <Card title={t("Profile", "基本信息")} aside={legend}>
        <Facts
          of={[fact("industry_id", term("industry")), ...["region_code", ...texts].map((key) => fact(key))]}
        />
      </Card>
      <Card title={t("About", "介绍")} aside={legend}>
        <Facts
          of={[
            fact("name", t("Full name", "全称")),
            ...["tags", "summary", "description", "news"].map((key) => fact(key)),
          ]}
        />
      </Card>
    </div>
  );
}

export function CompanyPage({ id }: { id: string }) {
  const path = itemPath("companies", id);
  const postings = useGet<Page<Posting>>(withQuery("postings", { company_id: id, limit: 10 }));
  return (
    <Loaded from={useGet<Company>(path)}>
      {(company) => (
        <>
          <Header
            back={[backTo("companies"), t("Companies", "公司")]}
            title={company.short_name}
            about={<Badge of={company.state} />}
          >
            <Button
              run={() =>
                change("PATCH", path, {
                  disabled: company.state !== "disabled",
                  expected: { state: company.state },
                })
              }
            >
              {company.state === "disabled" ? t("Enable", "启用") : t("Disable", "停用")}
            </Button>
            <Button run={() => merge(company)}>{term("merge")}…</Button>
            <Button
              look="primary"
              run={() => correct(path, company, () => request<Company>("GET", path), useCompanyFields)}
            >
              {t("Correct", "修正")}…
            </Button>
          </Header>
          <Profile company={company} />
          <CompanyNames company={company} />
          <Card
            flush
            title={t("Latest postings", "最新岗位")}
            aside={
              <a href={href("postings", { company_id: id })}>
                {t(`All ${count(company.jobs)}`, `全部 ${count(company.jobs)} 个`)} →
              </a>
            }
          >
            <Loaded from={postings}>
              {({ items }) => (
                <Table
                  rows={items}
                  columns={postingColumns()}
                  link={(row) => href(`postings/${row.id}`)}
                  empty={<Empty title={t("It has no jobs", "没有职位")} />}
                />
              )}
            </Loaded>
          </Card>
        </>
      )}
    </Loaded>
  );
}
