import { count, duration, percent } from "../lib/format";
import { usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { route } from "../lib/route";
import { noOption, termOptions } from "../lib/terms";
import { worded } from "../lib/translation";
import type { Reason } from "../lib/types";
import { Tabs } from "../ui/filters";
import { Badge, Chips, Empty, Header, Nothing, Time } from "../ui/parts";
import { List } from "../ui/table";
import { dimensionName } from "./anomalies";

type Alert = {
  kind: "rate" | "silence" | "pause" | "empty";
  by: string;
  name: string;
  state: string;
  reason: Reason | string | null;
  since_ms: number;
  ended_ms: number | null;
  seen?: number;
  anomalies?: number;
  usual_percent?: number;
  link: string;
  people: string[];
  messages: { to: string; state: "waiting" | "sent" | "failed"; error: string | null }[];
};

function trouble({ kind, by, name, reason, seen = 0, anomalies = 0, usual_percent = 0 }: Alert): string {
  const who = `${dimensionName(by)} ${name}`;
  const [now, usual] = [percent(anomalies / seen || 0), percent(usual_percent / 100)];
  if (kind === "pause") return t(`Work is paused: ${name}`, `处理已暂停：${worded(reason ?? name)}`);
  if (kind === "empty") return t(`Field ${name} has gone empty`, `字段 ${name} 突然变空`);
  if (kind === "silence") return t(`${who} has fallen silent`, `${who} 不再发送数据`);
  return t(
    `${who}: ${now} of ${count(seen)} records are anomalies, usually ${usual}`,
    `${who}：${count(seen)} 条中有 ${now} 异常，平时为 ${usual}`,
  );
}

function Deliveries({ messages }: Alert) {
  if (!messages.length) return <Nothing />;
  const states = [
    ["sent", "good", t("sent", "已发送")],
    ["waiting", "warn", t("waiting", "待发送")],
    ["failed", "bad", t("failed", "失败")],
  ] as const;
  const badges = states.map(([state, tone, label]) => {
    const own = messages.filter((message) => message.state === state);
    const title = own.map(({ to, error }) => `${to} ${error ?? ""}`).join("\n");
    return (
      own.length > 0 && (
        <span key={state} title={title}>
          <Badge tone={tone}>{`${own.length} ${label}`}</Badge>{" "}
        </span>
      )
    );
  });
  const errors = new Set(messages.filter(({ error }) => error).map(({ to, error }) => `${to}: ${error}`));
  return (
    <>
      {badges}
      {[...errors].map((error) => (
        <p key={error} class="muted text">
          {error}
        </p>
      ))}
    </>
  );
}

export function Alerts({ title }: { title: string }) {
  const { state, cursor } = route.use().query;
  return (
    <>
      <Header
        title={title}
        about={t(
          "Jumps in an anomaly rate, empty fields, silent crawlers and paused work.",
          "异常率突增、字段变空、采集中断和处理暂停。",
        )}
      />
      <Tabs
        name="state"
        current={state ?? ""}
        options={[noOption(t("All", "全部")), ...termOptions("open", "over", "lapsed")]}
      />
      <List
        from={usePage<Alert>("alerts", { state, cursor }, 10_000)}
        filtered={Boolean(state)}
        link={({ link }) => (link.startsWith("#/") ? link : undefined)}
        columns={[
          [t("Since", "开始时间"), (alert) => <Time ms={alert.since_ms} />],
          [
            t("Trouble", "问题"),
            (alert) => <a href={alert.link.startsWith("#/") ? alert.link : undefined}>{trouble(alert)}</a>,
            "wrap",
          ],
          [
            t("Lasted", "持续"),
            (alert) => duration(Math.max(0, (alert.ended_ms ?? Date.now()) - alert.since_ms)),
            "number",
          ],
          [t("People", "负责人"), (alert) => <Chips of={alert.people} most={3} />],
          [t("Messages", "通知"), (alert) => <Deliveries {...alert} />],
          [t("State", "状态"), (alert) => <Badge of={alert.state} />],
        ]}
        empty={
          <Empty title={t("All is quiet", "一切正常")}>
            {t(
              "When a crawler breaks, its owner is told and the alert is listed here.",
              "采集器出问题时，负责人会收到通知，告警也会列在这里。",
            )}
          </Empty>
        }
      />
    </>
  );
}
