import { useMemo, useRef } from "preact/hooks";
import { compact, count, duration, money, percent, sum } from "../lib/format";
import { useGet, whileLive } from "../lib/load";
import { t } from "../lib/preferences";
import { href } from "../lib/route";
import { term } from "../lib/terms";
import type { DaySpending, Inspection, Totals } from "../lib/types";
import { Chart } from "../ui/chart";
import { Card, Empty, Header, Loaded, Stat } from "../ui/parts";
import { Table } from "../ui/table";
import { Bottleneck, Flow, usePauses } from "./flow";
import { clusterLanes, Nodes, nodeLine, useShown } from "./nodes";

type Reading = { ms: number; lanes: Inspection["lanes"] };

const keptMs = 60_000;
const colours: Record<string, string> = {
  posting: "accent",
  skills: "info",
  company: "violet",
  record: "amber",
};

function useReadings(latest: Inspection | undefined): Reading[] {
  const readings = useRef<Reading[]>([]);
  return useMemo(() => {
    const ms = Date.now();
    const kept = readings.current.filter((each) => each.ms > ms - keptMs);
    readings.current = latest ? [...kept, { ms, lanes: clusterLanes(latest) }] : [];
    return readings.current;
  }, [latest]);
}

const ratesOf = (readings: Reading[], kind: string) =>
  readings.map(({ lanes }) => lanes.find((lane) => lane.kind === kind)?.rate ?? 0);

function backlogOf(totals: Totals, readings: Reading[]) {
  return Object.entries(totals.tasks).map(([kind, tasks]) => {
    // A posting has no task until it is first claimed.
    const { waiting, in_progress } = totals.postings;
    const left = kind === "posting" ? waiting + in_progress : tasks.waiting + tasks.claimed;
    const recent = ratesOf(readings.slice(-10), kind);
    // An average that still remembers moving would make the time left climb while work stands.
    const rate = recent.at(-1) ? sum(recent) / recent.length : 0;
    return { kind, left, rate, parked: tasks.parked, leftMs: left && rate ? (1000 * left) / rate : 0 };
  });
}

function Figures({ totals, readings, isPaused }: { totals: Totals; readings: Reading[]; isPaused: boolean }) {
  const backlog = backlogOf(totals, readings);
  const leftMs = isPaused ? 0 : Math.max(0, ...backlog.map((each) => each.leftMs));
  const today = (totals.spending ?? []).filter(({ day }) => day === totals.today);
  const state = (name: "written" | "discarded" | "parked") => ({
    label: term(name),
    value: totals.postings[name],
    link: href("postings", { state: name }),
  });
  return (
    <div class="stats">
      <Stat label={t("Backlog", "积压")} value={sum(backlog.map((each) => each.left))} />
      <Stat label={t("Time left", "预计剩余")} value={leftMs ? duration(leftMs) : "—"} />
      <Stat {...state("written")} />
      <Stat {...state("discarded")} />
      <Stat {...state("parked")} tone="bad" />
      <Stat
        label={t("Spent today", "今日花费")}
        value={money(sum(today.map((each) => each.money)), totals.currency)}
      />
    </div>
  );
}

function Backlog({ totals, readings }: { totals: Totals; readings: Reading[] }) {
  return (
    <Card flush title={t("Backlog", "积压")}>
      <Table
        rows={backlogOf(totals, readings)}
        columns={[
          [t("Work", "任务"), (row) => term(row.kind), "main"],
          [t("Left", "剩余"), (row) => count(row.left), "number"],
          [term("parked"), (row) => count(row.parked), "number"],
          [t("Rows/s", "行/秒"), (row) => count(row.rate, 1), "number"],
          [t("Time left", "预计剩余"), (row) => row.leftMs > 0 && duration(row.leftMs), "number"],
        ]}
      />
    </Card>
  );
}

function Spending({ totals: { spending = [], currency } }: { totals: Totals }) {
  const total = money(sum(spending.map((day) => day.money)), currency);
  return (
    <Card
      flush
      title={t("Spend", "花费")}
      aside={<span class="muted">{t(`${total} in 30 days`, `近 30 天 ${total}`)}</span>}
    >
      <Table<DaySpending>
        rows={[...spending].reverse()}
        columns={[
          [t("Day", "日期"), (row) => row.day],
          [t("Endpoint", "端点"), (row) => row.endpoint, "main"],
          [t("Calls", "调用"), (row) => count(row.calls), "number"],
          [t("Failed", "失败"), (row) => count(row.failed_calls), "number"],
          [t("Tokens in", "输入 token"), (row) => compact(row.input_tokens), "number"],
          [t("Cached", "缓存命中"), (row) => percent(row.cached_tokens / row.input_tokens || 0), "number"],
          [t("Tokens out", "输出 token"), (row) => compact(row.output_tokens), "number"],
          [t("Cost", "费用"), (row) => money(row.money, currency), "number"],
        ]}
        empty={
          <Empty title={t("Nothing has been spent", "还没有花费")}>
            {t("Calls to a model are listed here, by day and endpoint.", "模型调用会按日期和端点列在这里。")}
          </Empty>
        }
      />
    </Card>
  );
}

export function Pipeline({ title }: { title: string }) {
  const inspection = whileLive(useGet<Inspection>("actors", 1000));
  const totals = useGet<Totals>("totals", 3000);
  const readings = useReadings(inspection.data);
  const { shown } = useShown(inspection.data);
  const pauses = usePauses(shown?.pauses);
  const lines = (readings.at(-1)?.lanes ?? []).map(({ kind }) => ({
    label: term(kind),
    colour: colours[kind] ?? "faint",
    values: ratesOf(readings, kind),
  }));
  return (
    <>
      <Header title={title} about={shown && nodeLine(shown)} />
      <Loaded from={inspection.error ? { ...totals, error: undefined } : totals}>
        {(data) => (
          <Figures
            totals={data}
            readings={readings}
            isPaused={pauses.some(({ code }) => code !== "no_endpoint")}
          />
        )}
      </Loaded>
      <Loaded from={inspection}>
        {(data) => (
          <>
            <Nodes of={data} shown={shown ?? data} />
            <Card>
              <Bottleneck of={(shown ?? data).bottleneck} pauses={pauses} />
              <Flow of={shown ?? data} />
            </Card>
          </>
        )}
      </Loaded>
      <div class="columns">
        <Card title={t("Rows a second", "每秒行数")}>
          <Chart
            label={t("Rows a second", "每秒行数")}
            timesMs={readings.map((each) => each.ms)}
            lines={lines}
            windowMs={keptMs}
          />
        </Card>
        {totals.data && <Backlog totals={totals.data} readings={readings} />}
      </div>
      {totals.data && <Spending totals={totals.data} />}
    </>
  );
}
