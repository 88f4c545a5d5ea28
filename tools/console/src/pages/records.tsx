import { itemPath } from "../lib/api";
import { time } from "../lib/format";
import { useGet, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { backTo, href, route } from "../lib/route";
import { noOption, term } from "../lib/terms";
import { arrivalName } from "../lib/translation";
import type { AcceptedRecord, RecordStory } from "../lib/types";
import { ownFields } from "../lib/values";
import { Filters, Tabs } from "../ui/filters";
import { Badge, Card, Empty, Header, Loaded, Time } from "../ui/parts";
import { List } from "../ui/table";
import { KeptOffers, useTypeOptions } from "./data_types";
import { ExtractedCard } from "./extracted";
import { Fate, Findings, Highlighted } from "./findings";
import { Attempts } from "./story";

const titleOf = ({ title, url }: AcceptedRecord) => title || url || t("(no title)", "（无标题）");

export function Records({ title }: { title: string }) {
  const { q, type, state, cursor } = route.use().query;
  return (
    <>
      <Header
        title={title}
        about={t("What the rules have accepted, and where each went.", "通过校验的数据，以及它们的去向。")}
      />
      <KeptOffers />
      <div class="row spread">
        <Tabs
          name="state"
          current={state ?? ""}
          options={[
            noOption(t("All", "全部")),
            ["push", t("For pushing", "推送")],
            ["keep", term("kept")],
            ["extract", term("extracting")],
            ["exported", term("exported")],
          ]}
        />
        <Filters
          of={[
            ["q", t("Any words, or an id", "任意内容或 id")],
            ["type", term("type"), useTypeOptions()],
          ]}
        />
      </div>
      <List
        from={usePage<AcceptedRecord>("accepted", { q, type, state, cursor })}
        filtered={Boolean(q || type || state)}
        link={(row) => href(`records/${row.id}`)}
        rowKey={(row) => row.id}
        columns={[
          [t("Accepted", "通过时间"), (row) => <Time ms={row.judged_ms} />],
          [term("title"), titleOf, "main"],
          [t("Type", "类型"), (row) => row.type],
          [term("source_url"), (row) => row.url, "clip"],
          [term("state"), (row) => <Badge of={row.fate} />],
        ]}
        empty={
          <Empty title={t("No records yet", "还没有数据")} command="winnow import news.jsonl --type news">
            {t("A record appears here once the rules accept it.", "数据通过校验后，会出现在这里。")}
          </Empty>
        }
      />
    </>
  );
}

function Chapters({ story }: { story: RecordStory }) {
  const { arrival, tasks } = story;
  const findings = story.findings ?? [];
  const origin = [
    `#${story.id}`,
    story.type,
    arrival && arrivalName(arrival),
    arrival?.source,
    time(story.arrived_ms),
  ];
  const links = [
    ["anomalies", story.anomaly_id, t("Its anomaly", "查看异常")],
    ["duplicates", story.duplicate_id, t("Beside its original", "与原记录对照")],
    ["records", story.replaced_by, t("The newer version", "查看新版本")],
  ];
  return (
    <>
      <Header
        back={[backTo("records"), t("Records", "通过的数据")]}
        title={titleOf(story)}
        about={origin.filter(Boolean).join(" · ")}
      >
        {links.map(
          ([page, id, label]) =>
            id && (
              <a key={page} href={href(`${page}/${id}`)}>
                {label} →
              </a>
            ),
        )}
      </Header>
      <Fate of={story.fate} />
      {tasks.length > 0 && <Attempts tasks={tasks} />}
      {findings.length > 0 && (
        <Card title={t("Findings", "校验结果")}>
          <Findings of={findings} />
        </Card>
      )}
      <ExtractedCard rows="records" id={story.id} type={story.type} original={story.original} />
      <div class="columns top">
        <Card title={t("As it arrived", "原始数据")}>
          <Highlighted record={story.original} findings={findings} />
        </Card>
        <Card title={t("After repairs", "修复后")} aside={<code class="muted text">{story.stable_id}</code>}>
          <Highlighted record={ownFields(story.record)} findings={[]} />
        </Card>
      </div>
    </>
  );
}

export function RecordPage({ id }: { id: string }) {
  return (
    <Loaded from={useGet<RecordStory>(itemPath("accepted", id), 5000)}>
      {(story) => <Chapters story={story} />}
    </Loaded>
  );
}
