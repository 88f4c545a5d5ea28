import { change, itemPath } from "../lib/api";
import { count, time } from "../lib/format";
import { useGet, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { backTo, href, type Query, route, withQuery } from "../lib/route";
import { term } from "../lib/terms";
import type { Duplicate, StepResult, Total, Values, WholeDuplicate } from "../lib/types";
import { type Filter, Filters } from "../ui/filters";
import { openForm } from "../ui/form";
import { Button, Card, Empty, Header, Loaded, Notice, Time } from "../ui/parts";
import { follow } from "../ui/steps";
import { type Column, List, totalText, useTicks } from "../ui/table";
import { Narrowings } from "./anomalies";
import { useTypeOptions } from "./data_types";
import { Highlighted } from "./findings";

type Chosen = { ids: string[] } | { filter: Query };

const steps = (): [step: string, about: string][] => [
  ["check", t("Those that are no true repeats go out.", "并非真正重复的数据会被推送。")],
  ["send", t("Each goes out with an id of its own.", "每条数据都会以独立的 id 推送。")],
];

function Steps({
  chosen,
  meant,
  scope,
  done,
}: {
  chosen: Chosen;
  meant: number;
  scope: string;
  done?(): void;
}) {
  const ask = (step: string, about: string) =>
    openForm(`${term(step)}${t(": ", "：")}${scope}`, {
      initial: {},
      about,
      verb: term(step),
      async submit() {
        const result = await change<StepResult>("POST", `duplicates/${step}`, chosen);
        done?.();
        return follow(term(step), result, meant);
      },
    });
  return (
    <>
      {steps().map(([step, about]) => (
        <Button key={step} run={() => ask(step, about)}>
          {term(step)}
        </Button>
      ))}
    </>
  );
}

const titleOf = ({ title, url }: Duplicate) => title || url || t("(no title)", "（无标题）");

const originalOf = ({ kind, original_id }: Duplicate) =>
  `${kind === "posting" ? t("Posting", "岗位") : t("Record", "记录")} ${original_id}`;

const columns = (): Column<Duplicate>[] => [
  [t("When", "发现时间"), (row) => <Time ms={row.found_ms} />],
  [term("title"), titleOf, "main"],
  [t("Its original", "原记录"), originalOf],
  [t("Type", "类型"), (row) => row.type],
  [term("site"), (row) => row.site, "clip"],
  [term("person"), (row) => row.person],
];

export function Duplicates({ title }: { title: string }) {
  const { cursor, type, site, person, since_ms, until_ms } = route.use().query;
  const filter = { type, site, person, since_ms, until_ms };
  const page = usePage<Duplicate>("duplicates", { ...filter, cursor });
  const rows = page.data?.items ?? [];
  const ticks = useTicks(rows, filter);
  const ids = ticks.keys;
  const counted = useGet<Total & { seen_ms: number }>(withQuery("duplicates/count", filter));
  const total = counted.busy ? undefined : counted.data;
  const all = total ? totalText(total) : "";
  // Those that were found after the count are left alone.
  const seen = {
    ...filter,
    until_ms: Math.min(Number(until_ms ?? Number.POSITIVE_INFINITY), total?.seen_ms ?? 0),
  };
  const scope = ids.length
    ? t(`${count(ids.length)} selected`, `已选 ${count(ids.length)} 条`)
    : t(`All ${all} that match`, `全部 ${all} 条符合条件的数据`);
  const filters: Filter[] = [
    ["type", term("type"), useTypeOptions()],
    ["site", term("site")],
    ["person", term("person")],
  ];
  return (
    <>
      <Header
        title={title}
        about={t(
          "Records that were not sent, because an earlier one says the same.",
          "与之前的记录内容相同，因此没有推送的数据。",
        )}
      />
      <div class="row spread">
        <Filters of={filters}>
          <Narrowings since_ms={since_ms} until_ms={until_ms} />
        </Filters>
        {total && rows.length > 0 && (
          <div class="row">
            <span class="muted">{scope}</span>
            <Steps
              chosen={ids.length ? { ids } : { filter: seen }}
              meant={ids.length || total.count}
              scope={scope}
              done={() => ticks.set([])}
            />
          </div>
        )}
      </div>
      <List
        from={page}
        filtered={Object.values(filter).some(Boolean)}
        total={total}
        columns={columns()}
        link={(row) => href(`duplicates/${row.id}`)}
        rowKey={(row) => row.id}
        selection={ticks}
        empty={<Empty title={t("No duplicates here", "这里没有重复数据")} />}
      />
    </>
  );
}

function Shown({ title, record }: { title: string; record: Values | null }) {
  return (
    <Card title={title}>
      {record ? (
        <Highlighted record={record} findings={[]} />
      ) : (
        <p class="muted">{t("It is no longer stored.", "已不再保存。")}</p>
      )}
    </Card>
  );
}

export function DuplicatePage({ id }: { id: string }) {
  return (
    <Loaded from={useGet<WholeDuplicate>(itemPath("duplicates", id))}>
      {(duplicate) => (
        <>
          <Header
            back={[backTo("duplicates"), t("Duplicates", "重复数据")]}
            title={titleOf(duplicate)}
            about={[duplicate.type, duplicate.site, time(duplicate.found_ms)].filter(Boolean).join(" · ")}
          >
            {!duplicate.is_sent && <Steps chosen={{ ids: [id] }} meant={1} scope={titleOf(duplicate)} />}
          </Header>
          {duplicate.is_sent && (
            <Notice tone="info">
              {t("A person has said that it is no duplicate.", "已人工确认它不是重复数据。")}
            </Notice>
          )}
          <div class="columns top">
            <Shown title={t("As it arrived", "原始数据")} record={duplicate.record} />
            <Shown
              title={`${t("Its original", "原记录")}: ${originalOf(duplicate)}`}
              record={duplicate.original}
            />
          </div>
        </>
      )}
    </Loaded>
  );
}
