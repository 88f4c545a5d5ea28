import { useState } from "preact/hooks";
import { change, itemPath } from "../lib/api";
import { count, duration, percent, wallTime, zoneName } from "../lib/format";
import { type Page, useGet, whileLive } from "../lib/load";
import { t } from "../lib/preferences";
import { route, withQuery } from "../lib/route";
import { term } from "../lib/terms";
import { actorSummary } from "../lib/translation";
import type { Actor, Inspection, NodeView } from "../lib/types";
import { openDialog } from "../ui/dialog";
import { Filters } from "../ui/filters";
import { confirmDanger } from "../ui/form";
import { Badge, Button, Card, Empty, Header, Loaded, Meter } from "../ui/parts";
import { type Column, Table } from "../ui/table";
import { Bottleneck, PauseButton, usePauses } from "./flow";
import { Nodes, nodeLine, useShown } from "./nodes";

type Message = { number: number; time_ms: number; type: string; detail: string };

function Tap({ name }: { name: string }) {
  const [frozen, setFrozen] = useState(false);
  const messages = useGet<Page<Message>>(`${itemPath("actors", name)}/tap`, frozen ? undefined : 1000);
  return (
    <div class="padded stack">
      <div class="row spread">
        <span class="muted">
          {t("The latest 200, newest first. Secrets are masked.", "最近 200 条，最新在前；密钥已屏蔽。")}
        </span>
        <Button run={() => setFrozen(!frozen)}>{frozen ? t("Follow", "继续") : t("Freeze", "冻结")}</Button>
      </div>
      <Loaded from={messages}>
        {({ items }) => (
          <Table
            rows={[...items].reverse()}
            rowKey={(row) => String(row.number)}
            columns={[
              [
                `${t("Time", "时间")} ${zoneName()}`,
                (row) => `${wallTime(row.time_ms).slice(11)}.${String(row.time_ms).slice(-3)}`,
              ],
              [t("Message", "消息"), (row) => <code>{row.type}</code>],
              [t("Content", "内容"), (row) => row.detail, "wrap"],
            ]}
            empty={
              <Empty title={t("Listening…", "监听中…")}>
                {t("No message has come yet.", "还没有收到消息。")}
              </Empty>
            }
          />
        )}
      </Loaded>
    </div>
  );
}

function restart(name: string, peer?: string) {
  confirmDanger(
    term("restart"),
    name,
    t(
      "The supervisor starts it again, and its rows are handed out anew.",
      "监督者会重新启动它，它手上的数据会重新分配。",
    ),
    () => change("POST", withQuery(`${itemPath("actors", name)}/restart`, { node: peer })),
  );
}

function Health({ actor }: { actor: Actor }) {
  if (!actor.alive) return <Badge tone="bad">{t("Restarting", "重启中")}</Badge>;
  if (actor.blocked)
    return <Badge tone="bad">{`${t("Blocked", "阻塞")} ${duration(actor.handling_ms)}`}</Badge>;
  return <Badge tone="good">{t("Running", "运行中")}</Badge>;
}

function columns({ stages }: NodeView, peer?: string): Column<Actor>[] {
  const actions = ({ name, stage, parent }: Actor) => (
    <>
      <PauseButton stage={stages.find((each) => each.name === stage)} />
      <Button
        look="quiet"
        disabled={peer !== undefined}
        run={() => openDialog(`${t("Tap", "监听")} ${name}`, <Tap name={name} />, "large")}
      >
        {t("Tap", "监听")}
      </Button>
      <Button look="quiet" disabled={!parent} run={() => restart(name, peer)}>
        {term("restart")}
      </Button>
    </>
  );
  const busy = (actor: Actor) => (
    <span title={duration(actor.busy_ms)}>
      {percent(actor.busy)} <Meter share={actor.busy} />
    </span>
  );
  return [
    ["Actor", (actor) => <strong class={actor.parent ? "branch" : ""}>{actor.name}</strong>],
    [t("State", "状态"), (actor) => <Health actor={actor} />],
    [t("Mailbox", "邮箱"), (actor) => count(actor.mailbox), "number"],
    [t("Handled", "已处理"), (actor) => count(actor.handled), "number"],
    [t("Busy", "繁忙度"), busy, "number"],
    [t("Restarts", "重启次数"), (actor) => count(actor.restarts), "number"],
    [t("Doing", "当前状态"), (actor) => actor.summary && <code>{actorSummary(actor.summary)}</code>, "wrap"],
    [t("Last error", "最近错误"), (actor) => actor.last_error, "wrap"],
    ["", actions, "actions"],
  ];
}

function inTreeOrder(actors: Actor[], parent: string | null = null): Actor[] {
  return actors
    .filter((each) => each.parent === parent)
    .flatMap((each) => [each, ...inTreeOrder(actors, each.name)]);
}

export function Actors({ title }: { title: string }) {
  const { q = "" } = route.use().query;
  const inspection = useGet<Inspection>("actors", 1000);
  const { shown, peer } = useShown(inspection.data);
  const pauses = usePauses(shown?.pauses);
  return (
    <>
      <Header title={title} about={shown && nodeLine(shown)}>
        <Filters of={[["q", t("Search", "搜索")]]} />
      </Header>
      <Loaded from={whileLive(inspection)}>
        {(data) => (
          <>
            <Nodes of={data} shown={shown ?? data} />
            <Bottleneck of={(shown ?? data).bottleneck} pauses={pauses} />
            <Card flush>
              <Table
                rows={inTreeOrder((shown ?? data).actors).filter(
                  (actor) => !actor.parent || actor.name.includes(q),
                )}
                rowKey={(actor) => actor.name}
                columns={columns(shown ?? data, peer)}
              />
            </Card>
          </>
        )}
      </Loaded>
    </>
  );
}
