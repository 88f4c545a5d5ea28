import { change, request } from "../lib/api";
import { asText, count, startOfDay, sum } from "../lib/format";
import { useAnswer, useItems, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { href, hrefWith, route } from "../lib/route";
import { noOption, plainOptions, term, termOptions } from "../lib/terms";
import { discardReason } from "../lib/translation";
import type { Posting, Price, Source, StepResult, Totals, Values } from "../lib/types";
import type { FieldList } from "../ui/fields";
import { Filters, Tabs } from "../ui/filters";
import { openForm } from "../ui/form";
import { Badge, Button, Empty, Header, Notice } from "../ui/parts";
import { follow, StepForecast } from "../ui/steps";
import { type Column, List, useTicks } from "../ui/table";
import { useLeaves } from "./corrections";

export async function retry(ids: string[]) {
  const { changed } = await change<StepResult>("POST", "postings/retry", { ids });
  follow(term("retry"), { changed, postings: ids });
}

async function retryAll() {
  const { tasks } = await request<Totals>("GET", "totals");
  const parked = count(sum(Object.values(tasks).map((each) => each.parked)));
  openForm(t("Retry all parked", "重试全部搁置"), {
    initial: {},
    about: t(
      `Parked tasks of every kind, which get their attempts back: ${parked}`,
      `各类搁置的任务共 ${parked} 个，它们将重新尝试。`,
    ),
    verb: term("retry"),
    submit: async () =>
      follow(term("retry"), await change<StepResult>("POST", "postings/retry", { all: true })),
  });
}

function reprocessingFilter({ ids, engine, category, other_category, source, since, until }: Values) {
  const startOf = (day: unknown) => (day ? startOfDay(String(day)) : undefined);
  const filter = {
    ids,
    engines: engine ? [engine] : undefined,
    categories: category ? [category] : undefined,
    other_category: other_category || undefined,
    source: source || undefined,
    since_ms: startOf(since),
    until_ms: startOf(until),
  };
  return Object.values(filter).some(Boolean) ? filter : null;
}

function useReprocessingFields(): FieldList {
  const sources = plainOptions(useItems<Source>("sources").map(({ name }) => name));
  return [
    {
      key: "engine",
      label: t("Cleaned by", "清洗方式"),
      options: [noOption(), ...termOptions("builtin", "model")],
    },
    { key: "source", label: term("source"), options: [noOption(), ...sources] },
    { key: "since", label: t("From", "起始日期"), kind: "date" },
    { key: "until", label: t("Before", "早于"), kind: "date" },
    { key: "category", label: term("category"), options: [noOption(), ...useLeaves("categories")] },
    { key: "other_category", label: t("Only where no category fitted", "仅限未能分类的岗位"), kind: "check" },
  ];
}

function DryRun({ filter }: { filter: object | null }) {
  const found = useAnswer<{ changed: number; price: Price | null }>(
    "postings/reprocess",
    filter && { ...filter, dry_run: true },
  );
  return (
    <>
      {!filter && <Notice tone="plain">{t("Choose at least one filter.", "请至少选择一个条件。")}</Notice>}
      <StepForecast from={found}>
        {(rows) => t(`Rows to clean again: ${count(rows)}`, `将重新清洗 ${count(rows)} 条`)}
      </StepForecast>
    </>
  );
}

/** With no ids, it asks for a filter. */
export function reprocess(ids: string[]) {
  openForm<Values>(term("reprocess"), {
    initial: ids.length ? { ids } : {},
    about: t(
      "Jobs keep their ids and people's edits. A row with no stored answer costs tokens.",
      "职位的 id 和人工修改都会保留。没有缓存结果的行会消耗 token。",
    ),
    verb: term("reprocess"),
    fields: ids.length ? undefined : useReprocessingFields,
    below: (values) => <DryRun filter={reprocessingFilter(values)} />,
    submit: async (values) =>
      follow(
        term("reprocess"),
        await change<StepResult>("POST", "postings/reprocess", reprocessingFilter(values) ?? {}),
      ),
  });
}

export const postingColumns = (): Column<Posting>[] => [
  ["ID", (row) => <span class="muted">{row.id}</span>, "number"],
  [term("title"), (row) => row.job?.title || row.job_title || t("(no title)", "（无标题）"), "main"],
  [term("company"), (row) => row.job?.company ?? row.company, "clip"],
  [term("salary"), (row) => asText(row.job ? row.job.salary : row.salary), "clip"],
  [term("cities"), (row) => asText(row.job ? row.job.cities : row.location), "clip"],
  [
    term("category"),
    (row) =>
      row.job?.category ??
      (row.discard_reason && <span class="muted">{discardReason(row.discard_reason)}</span>),
    "clip",
  ],
  [term("state"), (row) => <Badge of={row.job?.status ? "unlisted" : row.state} />],
];

export function Postings({ title }: { title: string }) {
  const { q, state, company_id, cursor } = route.use().query;
  const page = usePage<Posting>("postings", { q, state, company_id, cursor });
  const ticks = useTicks(page.data?.items ?? [], [q, state, company_id]);
  const ids = ticks.keys;
  const states = termOptions(
    "waiting",
    "in_progress",
    "written",
    "unlisted",
    "discarded",
    "parked",
    "invalid",
  );
  return (
    <>
      <Header
        title={title}
        about={t("The crawler's rows, and the job that each became.", "爬虫写入的每一行，及其清洗后的职位。")}
      >
        {ids.length > 0 && <span class="muted">{t(`${ids.length} selected`, `已选 ${ids.length} 条`)}</span>}
        <Button run={() => (ids.length ? retry(ids) : retryAll())}>
          {ids.length ? term("retry") : t("Retry all parked", "重试全部搁置")}
        </Button>
        <Button run={() => reprocess(ids)}>{term("reprocess")}…</Button>
      </Header>
      <div class="row spread">
        <Tabs name="state" current={state ?? ""} options={[noOption(t("All", "全部")), ...states]} />
        <Filters of={[["q", t("Title, company or URL", "标题、公司或链接")]]}>
          {company_id && (
            <a class="badge info" href={hrefWith({ company_id: null })}>
              {term("company")} {page.data?.items[0]?.job?.company ?? company_id} ✕
            </a>
          )}
        </Filters>
      </div>
      <List
        from={page}
        filtered={Boolean(q || state || company_id)}
        columns={postingColumns()}
        link={(row) => href(`postings/${row.id}`)}
        rowKey={(row) => row.id}
        selection={ticks}
        empty={
          <Empty title={t("No postings yet", "还没有岗位")} command="winnow import postings.csv">
            {t(
              "Let your crawler write to app_job_data, or import a file.",
              "让爬虫写入 app_job_data，或导入一个文件。",
            )}
          </Empty>
        }
      />
    </>
  );
}
