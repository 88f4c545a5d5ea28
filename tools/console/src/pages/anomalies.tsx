import { download, may } from "../lib/api";
import { time } from "../lib/format";
import { useGet, useItems, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { href, hrefWith, type Query, route, withQuery } from "../lib/route";
import { plainOptions, term, termOptions } from "../lib/terms";
import { worded } from "../lib/translation";
import type { Anomaly, DataType, Rule, Total } from "../lib/types";
import { type Filter, Filters, Tabs } from "../ui/filters";
import { Badge, Button, Empty, Header, Time } from "../ui/parts";
import { type Column, List, useTicks } from "../ui/table";
import { Bulk } from "./bulk";
import { typeOptions } from "./data_types";

/** Findings carry these, though they are no entries of the rule base. */
const ownRules = ["malformed", "unknown-type", "parked", "no-posting", "unreadable-value", "extract"];

const filterKeys = [
  "type",
  "rule",
  "person",
  "collector",
  "site",
  "action",
  "without",
  "q",
  "domain",
  "missing",
  "as",
  "since_ms",
  "until_ms",
];

export const dimensionName = (key: string) => (key === "collector" ? t("Collector", "采集器") : term(key));

function Objection({ anomaly }: { anomaly: Anomaly }) {
  const objections = anomaly.findings.filter(({ action }) => action !== "fix");
  const first = objections.find(({ rule }) => rule === anomaly.exe_rule_id) ?? objections[0];
  return (
    <span title={objections.map(({ field, ...reason }) => `${field}: ${worded(reason)}`).join("\n")}>
      {first?.text ? (
        <mark class={first.action}>{first.text}</mark>
      ) : (
        <code class="muted">{first?.field}</code>
      )}
    </span>
  );
}

const columns = (): Column<Anomaly>[] => [
  [t("When", "发现时间"), (row) => <Time ms={row.found_ms} />],
  [term("title"), (row) => row.exe_title || row.exe_url || t("(no title)", "（无标题）"), "main"],
  [term("action"), (row) => <Badge of={row.action} />],
  [term("rule"), (row) => row.exe_rule_id],
  [t("Found in it", "命中内容"), (row) => <Objection anomaly={row} />, "clip"],
  [t("Type", "类型"), (row) => row.type],
  [term("site"), (row) => row.site, "clip"],
  [term("person"), (row) => row.exe_crawler_id],
];

const stateColumn = (): Column<Anomaly> => [term("state"), (row) => <Badge of={row.state} />];

/** The filters that only a link from the statistics or an alert sets. */
export function Narrowings({ since_ms, until_ms, without, site, as }: Query) {
  const at = (ms: unknown) =>
    ms && Number.isFinite(Number(ms)) ? time(Number(ms)).replace(/:\d\d /, " ") : "";
  const narrowings: [unknown, Query, string][] = [
    [since_ms || until_ms, { since_ms: null, until_ms: null }, `${at(since_ms)} → ${at(until_ms)}`],
    [without, { without: null }, t("Without: ", "缺少：") + dimensionName(String(without))],
    [site, { site: null }, `${term("site")} ${site}`],
    [as, { as: null }, t("As counted, before any repair", "按统计时的状态（修复之前）")],
  ];
  return (
    <>
      {narrowings.map(
        ([isSet, without, label]) =>
          Boolean(isSet) && (
            <a key={label} class="badge info narrowing" href={hrefWith(without)}>
              {label} ✕
            </a>
          ),
      )}
    </>
  );
}

export function Anomalies({ title }: { title: string }) {
  const { query } = route.use();
  const { state = "open", cursor } = query;
  const given = filterKeys.filter((key) => query[key]);
  const filter: Query = {
    ...Object.fromEntries(given.map((key) => [key, key.endsWith("_ms") ? Number(query[key]) : query[key]])),
    state: state === "all" ? undefined : state,
  };
  const page = usePage<Anomaly>("anomalies", { ...filter, cursor });
  const rows = page.data?.items ?? [];
  const ticks = useTicks(rows, filter);
  const total = useGet<Total>(withQuery("anomalies/count", filter));
  const shownTotal = total.busy ? undefined : total.data;
  const types = useItems<DataType>("types");
  const fields = types
    .filter(({ name }) => !query.type || name === query.type)
    .flatMap((type) => type.fields);
  const filters: Filter[] = [
    ["q", t("Title or link", "标题或链接")],
    ["type", term("type"), typeOptions(types)],
    ["rule", term("rule"), plainOptions([...useItems<Rule>("rules").map(({ id }) => id), ...ownRules])],
    ["missing", term("missing"), plainOptions([...new Set(fields.map(({ name }) => name))])],
    ["action", term("action"), termOptions("quarantine", "flag", "park")],
    ...["domain", "collector", ...(may("operator") ? ["person"] : [])].map(
      (key): Filter => [key, dimensionName(key)],
    ),
  ];
  const save = (format: string) => {
    const chosen = ticks.keys.length ? { ids: ticks.keys.join() } : filter;
    return download(
      withQuery("anomalies/export", { ...chosen, format, language: t("en", "zh") }),
      `anomalies.${format}`,
    );
  };
  return (
    <>
      <Header
        title={title}
        about={t(
          "Records that a rule quarantined or flagged, and parked rows.",
          "被规则隔离或标记的数据，以及被搁置的行。",
        )}
      >
        <Button run={() => save("csv")}>{t("Export CSV", "导出 CSV")}</Button>
        <Button run={() => save("jsonl")}>{t("Export JSON Lines", "导出 JSON Lines")}</Button>
      </Header>
      <Filters of={filters}>
        <Narrowings {...query} />
      </Filters>
      <div class="row spread">
        <Tabs
          name="state"
          current={state}
          options={[...termOptions("open", "checking", "resolved", "dismissed"), ["all", t("All", "全部")]]}
        />
        {may("operator") && rows.length > 0 && (
          <Bulk
            ticked={ticks.rows}
            filter={filter}
            total={shownTotal}
            fields={fields}
            done={() => ticks.set([])}
          />
        )}
      </div>
      <List
        from={page}
        total={shownTotal}
        filtered={given.length > 0}
        columns={state === "all" ? [...columns(), stateColumn()] : columns()}
        link={(row) => href(`anomalies/${row.id}`)}
        rowKey={(row) => row.id}
        selection={may("operator") ? ticks : undefined}
        empty={
          <Empty
            title={t("No anomalies here", "这里没有异常")}
            command="winnow import news.jsonl --type news"
          >
            {t(
              "A record appears here when a rule quarantines or flags it.",
              "数据被规则隔离或标记后，会出现在这里。",
            )}
          </Empty>
        }
      />
    </>
  );
}
