import { may } from "../lib/api";
import { count, hourMs, percent, zoneMinutes } from "../lib/format";
import { useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { go, href, route, withQuery } from "../lib/route";
import { type Option, term } from "../lib/terms";
import type { Counts, Outcome, Series, Statistics } from "../lib/types";
import { Chart, Sparkline } from "../ui/chart";
import { Filters, Tabs } from "../ui/filters";
import { Card, Empty, Header, Loaded, Stat, Time } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { dimensionName } from "./anomalies";

type Group = Statistics["groups"][number];

const stepHoursByDays: Record<string, number> = { 1: 1, 7: 4, 30: 24, 90: 24 };
const charted: [Outcome, colour: string][] = [
  ["quarantined", "red"],
  ["parked", "violet"],
  ["flagged", "amber"],
];

function Shares({ of, most }: { of: Counts; most: number }) {
  return (
    <span class="shares">
      {charted.map(([key, colour]) => (
        <span
          key={key}
          title={`${term(key)} ${count(of[key])}`}
          style={{ width: `${(100 * of[key]) / most}%`, background: `var(--${colour})` }}
        />
      ))}
    </span>
  );
}

function Report({
  data,
  by,
  person,
  stepMs,
}: {
  data: Statistics;
  by: string;
  person?: string;
  stepMs: number;
}) {
  const { total, since_ms, until_ms } = data;
  const timesMs = Array.from(
    { length: Math.ceil((until_ms - since_ms) / stepMs) },
    (_, i) => since_ms + i * stepMs,
  );
  const over = ({ series }: Series, key: keyof Counts) =>
    timesMs.map((ms) => series?.find((step) => step.at_ms === ms)?.[key] ?? 0);
  const records = (more: object) =>
    href("anomalies", { state: "all", as: "counted", person, since_ms, until_ms, ...more });
  const most = Math.max(1, ...data.groups.map((group) => group.anomalies));
  const figure = (key: keyof Counts, label = term(key)): Column<Group> => [
    label,
    (row) => count(row[key]),
    "number",
  ];
  const columns: Column<Group>[] = [
    [dimensionName(by), (row) => row.name || t("(none)", "（未填写）"), "main"],
    ["", (row) => <Shares of={row} most={most} />],
    figure("quarantined"),
    figure("flagged"),
    figure("fixed"),
    ...(by === "rule"
      ? []
      : [
          figure("seen", t("Seen", "总数")),
          [
            t("Anomaly rate", "异常率"),
            (row) => percent(row.anomalies / row.seen || 0),
            "number",
          ] as Column<Group>,
        ]),
    [
      t("Anomalies over time", "异常趋势"),
      (row) => row.series && <Sparkline values={over(row, "anomalies")} />,
    ],
    [t("Last seen", "最近出现"), (row) => <Time ms={row.last_seen_ms} />],
  ];
  const share = (value: number) => ({ value, note: percent(value / total.seen || 0) });
  const dimensions = ["rule", ...(may("operator") ? ["person"] : []), "collector", "site", "type"];
  const [anomalies, fixes] = [t("Anomalies", "异常"), t("Automatic fixes", "自动修复")];
  return (
    <>
      <div class="stats">
        <Stat label={t("Records seen", "校验总数")} value={total.seen} />
        <Stat label={term("fixed")} {...share(total.fixed)} />
        <Stat label={term("flagged")} {...share(total.flagged)} link={records({ action: "flag" })} />
        <Stat
          label={term("quarantined")}
          {...share(total.quarantined)}
          link={records({ action: "quarantine" })}
        />
        <Stat label={term("parked")} {...share(total.parked)} link={records({ action: "park" })} />
        <Stat
          label={term("duplicates")}
          {...share(total.duplicates)}
          link={may("operator") ? href("duplicates", { person, since_ms, until_ms }) : undefined}
        />
      </div>
      {total.seen > 0 && (
        <div class="columns">
          <Card
            title={anomalies}
            aside={<span class="muted">{t("Click a bar for its records", "点击柱形查看数据")}</span>}
          >
            <Chart
              bars
              label={anomalies}
              timesMs={timesMs}
              lines={charted.map(([key, colour]) => ({ label: term(key), colour, values: over(total, key) }))}
              pick={(ms) => go(records({ since_ms: ms, until_ms: ms + stepMs }))}
            />
          </Card>
          <Card title={fixes}>
            <Chart
              bars
              label={fixes}
              timesMs={timesMs}
              lines={[{ label: term("fixed"), colour: "blue", values: over(total, "fixed") }]}
            />
          </Card>
        </div>
      )}
      <Tabs name="by" current={by} options={dimensions.map((key): Option => [key, dimensionName(key)])} />
      <Card flush>
        <Table
          rows={data.groups}
          columns={columns}
          link={({ name, anomalies }) =>
            anomalies ? records(name ? { [by]: name } : { without: by }) : undefined
          }
          empty={
            <Empty title={t("Nothing to count in this period", "这段时间没有可统计的数据")}>
              {t("Records are counted as the rules judge them.", "数据经规则校验后即计入统计。")}
            </Empty>
          }
        />
      </Card>
    </>
  );
}

export function StatisticsPage({ title }: { title: string }) {
  const { by = "rule", days = "7", person } = route.use().query;
  const step_hours = stepHoursByDays[days] ?? 24;
  const stepMs = step_hours * hourMs;
  // Steps begin on the time zone's round hours, so that a day's bar is that day.
  const localMs = Date.now() + zoneMinutes.get() * 60_000;
  const endMs = Math.round((Date.now() - (localMs % stepMs) + stepMs) / 60_000) * 60_000;
  const since_ms = endMs - Number(days) * 24 * hourMs;
  const statistics = useGet<Statistics>(
    withQuery("statistics", { by, person, step_hours, since_ms }),
    30_000,
  );
  const periods = Object.keys(stepHoursByDays).map(
    (each): Option => [each, each === "1" ? t("24 hours", "24 小时") : t(`${each} days`, `${each} 天`)],
  );
  return (
    <>
      <Header
        title={title}
        about={t(
          "Which rule fires, and whose crawler needs a look.",
          "哪条规则命中最多，谁的采集器需要检查。",
        )}
      >
        {may("operator") && <Filters of={[["person", term("person")]]} />}
        <Tabs name="days" current={days} options={periods} />
      </Header>
      <Loaded from={statistics}>
        {(data) => <Report data={data} by={by} person={person} stepMs={stepMs} />}
      </Loaded>
    </>
  );
}
