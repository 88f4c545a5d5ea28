import { change, itemPath } from "../lib/api";
import { count, duration, percent, same } from "../lib/format";
import { type Page, useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { href, route } from "../lib/route";
import { term } from "../lib/terms";
import { worded } from "../lib/translation";
import type { NodeView, Reason, Stage } from "../lib/types";
import { Badge, Button, Meter, Notice, type Tone } from "../ui/parts";

const asReason = (pause: Reason | string): Reason => (typeof pause === "string" ? { message: pause } : pause);

/** Every cause, as alerts and `winnow status` have them. A node's own come sooner, and need no database. */
export function usePauses(own: NodeView["pauses"] = []): Reason[] {
  const stored = useGet<Page<Reason | string>>("pauses", 2000);
  const known = own.map(asReason);
  const isKnown = (pause: Reason) =>
    pause.code === "by_operator" ||
    known.some(
      ({ code, values }) =>
        code === pause.code && (code === "database_away" || same(values?.[0], pause.values?.[0])),
    );
  return [
    ...known,
    ...(stored.error ? [] : (stored.data?.items ?? [])).map(asReason).filter((pause) => !isKnown(pause)),
  ];
}

function describe({ code, detail, text }: NodeView["bottleneck"]): [Tone, chinese: string, advice: string] {
  const known: Record<string, [Tone, string, string]> = {
    idle: ["plain", "空闲：没有待处理的数据", ""],
    none: ["good", "运行顺畅", t("No stage is holding rows up.", "没有环节出现积压。")],
    dead: ["bad", `${detail} 正在重启`, t("Its rows are handed out again.", "它手上的数据会重新分配。")],
    blocked: [
      "bad",
      `${detail} 被阻塞`,
      t("One message is taking it very long.", "它处理一条消息的时间过长。"),
    ],
    database_away: ["bad", "数据库无法连接", t("Work goes on once it is back.", "恢复后自动继续。")],
    database_slow: ["warn", "数据库较慢", t("Rows are waiting for SQL.", "数据在等待 SQL 完成。")],
    operator: ["warn", `${term(detail)} 已被手动暂停`, t("Resume it to go on.", "恢复后继续处理。")],
    budget: ["bad", "预算已用完", ""],
    paused: ["bad", "已暂停", ""],
    quota: [
      "warn",
      `正在等待 ${detail} 的配额`,
      t("The endpoint's rate limit sets the pace.", "速度受该端点的限流约束。"),
    ],
    model: [
      "info",
      `正在等待 ${detail} 的回复`,
      t("The model's speed sets the pace.", "速度取决于模型的响应。"),
    ],
    cpu: [
      "info",
      `${term(detail)} 已用满 CPU`,
      t("More cores or nodes would help.", "增加 CPU 核数或节点可以提速。"),
    ],
  };
  return known[code] ?? ["warn", text, ""];
}

function headline(of: NodeView["bottleneck"]): string {
  const startsWithName = of.detail !== "" && of.text.startsWith(of.detail);
  return t(startsWithName ? of.text : of.text.charAt(0).toUpperCase() + of.text.slice(1), describe(of)[1]);
}

/** Says every cause for which work stands still or, with none, what sets its pace. */
export function Bottleneck({ of, pauses }: { of: NodeView["bottleneck"]; pauses: Reason[] }) {
  const [tone, , advice] = describe(of);
  const isFault = of.code === "dead" || of.code === "blocked";
  return (
    <>
      {(isFault || !pauses.length) && (
        <Notice tone={tone}>
          <span class="dot" /> <strong>{headline(of)}</strong> <span class="advice">{advice}</span>
        </Notice>
      )}
      {pauses.map((pause) => (
        <Notice
          key={pause.message}
          tone={pause.code === "by_operator" || pause.code === "no_endpoint" ? "warn" : "bad"}
        >
          <span class="dot" /> <strong>{t("Paused:", "已暂停：")}</strong> {worded(pause)}
        </Notice>
      ))}
    </>
  );
}

export function BottleneckBadge({ of }: { of: NodeView["bottleneck"] }) {
  return <Badge tone={describe(of)[0]}>{headline(of)}</Badge>;
}

export function PauseButton({ stage }: { stage: Stage | undefined }) {
  if (!stage?.pausable) return null;
  const action = stage.paused ? "resume" : "pause";
  const verb = term(action);
  const path = `${itemPath("stages", stage.name)}/${action}`;
  return (
    <Button
      look={stage.paused ? "primary small" : "quiet"}
      label={`${verb} ${term(stage.name)}`}
      run={() => change("POST", path)}
    >
      {verb}
    </Button>
  );
}

type Place = [column: number, row: number];

/** Chosen so that no arrow runs behind a box. */
const places: Record<string, Place> = {
  claimer: [0, 1],
  "company-enricher": [1, 0],
  validator: [1, 1],
  pusher: [1, 2],
  "ai-caller": [2, 0],
  "ai-worker": [3, 0],
  writer: [3, 1],
};

/** Closes the gaps that stages leave when they are not running. */
function layOut(stages: Stage[]) {
  const wanted = stages.map(({ name }, index): Place => places[name] ?? [0, 2 + index]);
  const used = (axis: 0 | 1) => [...new Set(wanted.map((place) => place[axis]))].sort((a, b) => a - b);
  const [columns, rows] = [used(0), used(1)];
  const placed = wanted.map(([column, row]): Place => [columns.indexOf(column), rows.indexOf(row)]);
  const placeOf = (name: string) => placed[stages.findIndex((stage) => stage.name === name)] ?? [0, 0];
  return { width: columns.length, height: rows.length, placeOf };
}

/** In cells of the grid, of which a box takes the middle 80%. */
function arrow([fromColumn, fromRow]: Place, [toColumn, toRow]: Place): string {
  const [from, to] = [fromRow + 0.5, toRow + 0.5];
  return `M${fromColumn + 0.9} ${from}H${toColumn - 0.1}C${toColumn} ${from} ${toColumn} ${to} ${toColumn + 0.1} ${to}`;
}

function StageBox({ stage, tone }: { stage: Stage; tone: string }) {
  const figures = [
    [t("Queue", "队列"), count(stage.queue)],
    [t("Credit", "额度"), count(stage.credit)],
    [t("Latency", "延迟"), stage.latency_ms === null ? "—" : duration(stage.latency_ms)],
  ];
  return (
    <section class={`stage ${tone}`} aria-label={term(stage.name)}>
      <header>
        <a href={href("actors", { q: stage.name, node: route.get().query.node })}>{term(stage.name)}</a>
        <PauseButton stage={stage} />
      </header>
      <p>
        <strong>{count(stage.rate, stage.rate < 10 ? 1 : 0)}</strong>
        <span>{stage.name === "ai-worker" ? t("calls/s", "次/秒") : t("rows/s", "行/秒")}</span>
        <small>{`${t("busy", "繁忙")} ${percent(stage.busy)}`}</small>
      </p>
      <Meter share={stage.busy} />
      <dl>
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

export function Flow({ of: { stages, bottleneck } }: { of: NodeView }) {
  const { width, height, placeOf } = layOut(stages);
  const isMoving = (name: string) => stages.some((stage) => stage.name === name && stage.rate > 0);
  const edges = stages.flatMap(({ name, next }) =>
    next.map((to) => ({ path: arrow(placeOf(name), placeOf(to)), moving: isMoving(name) && isMoving(to) })),
  );
  return (
    <div class="scroll">
      <div class="flow" style={{ "--columns": width }}>
        <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
          {edges
            .sort((a, b) => Number(a.moving) - Number(b.moving))
            .map(({ path, moving }) => (
              <path key={path} d={path} class={moving ? "moving" : ""} />
            ))}
        </svg>
        {stages.map((stage) => {
          const [column, row] = placeOf(stage.name);
          const tone = stage.paused ? "warn" : stage.name === bottleneck.stage ? describe(bottleneck)[0] : "";
          const look = `${column > 0 ? "fed" : ""} ${stage.rate > 0 ? "moving" : ""}`;
          return (
            <div key={stage.name} class={look} style={{ "--place": `${row + 1} / ${column + 1}` }}>
              <StageBox stage={stage} tone={tone} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
