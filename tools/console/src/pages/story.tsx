import type { ComponentChildren } from "preact";
import { change, itemPath, request } from "../lib/api";
import { asText, count, money, sum } from "../lib/format";
import { useGet, useItems } from "../lib/load";
import { sectionMarks } from "../lib/marks";
import { t } from "../lib/preferences";
import { backTo, href } from "../lib/route";
import { type Option, term } from "../lib/terms";
import { arrivalName, discardReason, worded } from "../lib/translation";
import type { DictionaryRow, Finding, Job, Story, Task, Values } from "../lib/types";
import type { FieldList } from "../ui/fields";
import { Badge, Button, Card, Crawled, Empty, Facts, Header, Loaded, Notice } from "../ui/parts";
import { Table } from "../ui/table";
import { correct, termFields, useIndustryField, useLeaves, useRegions } from "./corrections";
import { ExtractedCard } from "./extracted";
import { Findings, Highlighted } from "./findings";
import { Sightings } from "./merges";
import { reprocess, retry } from "./postings";

const sections = ["description", "requirement", "bonus"];

const numbered = (...labels: string[]) => labels.map((label, index): Option => [index, label]);
const codes = (): Record<string, Option[]> => ({
  education: numbered(
    t("Any", "不限"),
    t("Associate", "大专"),
    t("Bachelor", "本科"),
    t("Master", "硕士"),
    t("Doctor", "博士"),
  ),
  employment_type: numbered(t("Full time", "全职"), t("Part time", "兼职")),
});

function useJobFields({ category_id, skill_tag_ids }: Values): FieldList {
  const skills = useItems<DictionaryRow>("dictionaries/skills")
    .filter((row) => row.category_id === category_id || (skill_tag_ids as string[]).includes(String(row.id)))
    .map((row): Option => [String(row.id), row.name]);
  return [
    ...termFields("text", "title", "salary"),
    { key: "category_id", label: term("category"), options: useLeaves("categories") },
    useIndustryField(),
    ...Object.entries(codes()).map(([key, options]) => ({ key, label: term(key), options })),
    ...termFields("number", "min_experience"),
    ...termFields("text", "source_url"),
    { key: "regions", label: term("cities"), kind: "picks", options: useRegions() },
    {
      key: "skill_tag_ids",
      label: term("pool_skills"),
      kind: "picks",
      options: skills,
      hint: t(
        "Those of the category. Leave them, and a new category has them matched again.",
        "仅列出该分类的技能。更改分类而不改动此项时，技能会重新匹配。",
      ),
    },
    ...termFields("lines", "tags", "skill_tags"),
    ...termFields("area", ...sections),
  ];
}

function Result({ job }: { job: Job }) {
  const special: Record<string, ComponentChildren> = {
    company: job.company_id && <a href={href(`companies/${job.company_id}`)}>{job.company}</a>,
    category: job.category_is_fallback
      ? `${job.category} ${t("(no other fitted)", "（没有合适的分类）")}`
      : job.category,
  };
  const shown = (key: string) => {
    const content = <Crawled value={codes()[key]?.[Number(job[key])]?.[1] ?? job[key]} />;
    if (sections.includes(key) && job[key]) return <div class={`section ${key}`}>{content}</div>;
    return special[key] ?? content;
  };
  const facts = ["title", "company", "salary", "cities", "education", "min_experience", "employment_type"];
  const keys = [...facts, "category", "industry", "tags", "skill_tags", "pool_skills", ...sections];
  return <Facts of={keys.map((key) => [term(key), shown(key)])} />;
}

function Source({ story: { raw, job }, findings }: { story: Story; findings: Finding[] }) {
  const { id: _id, is_valid: _valid, clean_status: _status, ...record } = raw;
  const parts = sections.map((key) => ({ tone: key, title: term(key), text: asText(job?.[key]) }));
  const legend = parts.map(
    ({ tone, title, text }) =>
      text && (
        <mark key={tone} class={tone}>
          {title}
        </mark>
      ),
  );
  const more = { description: sectionMarks(asText(raw.description), parts) };
  return (
    <Card title={t("Before", "清洗前")} aside={legend}>
      <Highlighted record={record} findings={findings} more={more} />
    </Card>
  );
}

export function Attempts({ tasks }: { tasks: Task[] }) {
  const stateOf = ({ owner, waits_on }: Task) => {
    if (owner) return term("in_progress");
    if (waits_on === "retry") return term("parked");
    return waits_on ? `${t("Waits on", "等待")} ${term(waits_on.replace(/^\w+:/, ""))}` : t("Due", "待领取");
  };
  return (
    <Card flush title={t("Unfinished work", "未完成的任务")}>
      <Table
        rows={tasks}
        columns={[
          [t("Work", "任务"), (task) => term(task.kind)],
          [term("state"), stateOf],
          [t("Failed attempts", "失败次数"), (task) => count(task.attempts), "number"],
          [t("Last error", "最近错误"), (task) => task.last_error, "wrap"],
        ]}
      />
    </Card>
  );
}

function Calls({ calls = [], currency }: Story) {
  const total = money(sum(calls.map((call) => call.money)), currency);
  return (
    <Card
      flush
      title={t("Calls to the model", "模型调用")}
      aside={t(`This row's share: ${total}`, `本行分摊 ${total}`)}
    >
      <Table
        rows={calls}
        columns={[
          [t("Question", "问题"), (call) => term(call.topic)],
          [t("Endpoint", "端点"), (call) => `${call.endpoint} · ${call.model}`, "main"],
          [t("Result", "结果"), (call) => worded({ message: call.result, code: `call_${call.result}` })],
          [t("Tokens in", "输入 token"), (call) => count(call.input_tokens), "number"],
          [t("Tokens out", "输出 token"), (call) => count(call.output_tokens), "number"],
          [t("Cost", "费用"), (call) => money(call.money, currency), "number"],
        ]}
      />
    </Card>
  );
}

function Conversation({ prompt, answer }: Story) {
  return (
    <div class="columns top">
      <Card
        title={t("Prompt", "提示词")}
        aside={<small class="muted">{t("Rebuilt for this row alone", "按本行单独重建")}</small>}
      >
        <details>
          <summary>{t("Instructions, shared by every row", "系统提示词（各行共用）")}</summary>
          <pre>{prompt?.system}</pre>
        </details>
        <pre>{prompt?.user}</pre>
      </Card>
      <Card
        title={t("Reply", "模型回复")}
        aside={<small class="muted">{t("As checked and stored", "校验后保存的结果")}</small>}
      >
        {answer ? (
          <pre>{asText(answer)}</pre>
        ) : (
          <Empty title={t("No reply is stored for this prompt", "此提示词没有已保存的回复")} />
        )}
      </Card>
    </div>
  );
}

function Actions({ id, story: { state, job, anomaly_id } }: { id: string; story: Story }) {
  const path = `${itemPath("postings", id)}/job`;
  const fresh = async () => (await request<Story>("GET", itemPath("postings", id))).job ?? {};
  return (
    <>
      {anomaly_id && <a href={href(`anomalies/${anomaly_id}`)}>{t("Its anomaly", "查看异常")} →</a>}
      {state === "parked" && <Button run={() => retry([id])}>{term("retry")}</Button>}
      {["written", "discarded"].includes(state) && (
        <Button run={() => reprocess([id])}>{term("reprocess")}…</Button>
      )}
      {job && (
        <>
          <Button
            run={() =>
              change("PATCH", path, { status: job.status ? 0 : 1, expected: { status: job.status } })
            }
          >
            {job.status ? t("List again", "重新上架") : t("Unlist", "下架")}
          </Button>
          <Button look="primary" run={() => correct(path, job, fresh, useJobFields)}>
            {t("Correct", "修正")}…
          </Button>
        </>
      )}
    </>
  );
}

function Chapters({ id, story }: { id: string; story: Story }) {
  const { job, arrival, result } = story;
  const flags = (job?.flags ?? []).map(
    (flag): Finding => ({ ...flag, rule: "", action: "flag", message: flag.problem }),
  );
  // The job's own flags say which values are still unread.
  const known = (story.findings ?? []).filter(({ rule }) => !job || rule !== "unreadable-value");
  const findings = [
    ...known,
    ...flags.filter((flag) => !known.some(({ message }) => message === flag.message)),
  ];
  const origin = [
    `#${id}`,
    arrival && arrivalName(arrival),
    result?.engine && term(result.engine),
    result?.model,
  ];
  return (
    <>
      <Header
        back={[backTo("postings"), t("Postings", "岗位")]}
        title={job?.title || asText(story.raw.job_title) || t("(no title)", "（无标题）")}
        about={
          <>
            <Badge of={job?.status ? "unlisted" : story.state} /> {origin.filter(Boolean).join(" · ")}
          </>
        }
      >
        <Actions id={id} story={story} />
      </Header>
      {result?.discard_reason && !findings.some(({ action }) => action === "quarantine") && (
        <Notice tone="warn">{`${term("discarded")}: ${discardReason(result.discard_reason)}`}</Notice>
      )}
      {story.tasks.length > 0 && <Attempts {...story} />}
      {findings.length > 0 && (
        <Card title={t("Findings", "校验结果")}>
          <Findings of={findings} />
        </Card>
      )}
      <div class="columns">
        <Source story={story} findings={findings} />
        <Card title={t("After", "清洗后")}>
          {job ? <Result job={job} /> : <Empty title={t("This row has no job", "这一行没有对应的职位")} />}
        </Card>
      </div>
      <ExtractedCard rows="postings" id={id} type="job" original={story.raw} />
      {job && story.sightings.length > 1 && <Sightings rows={story.sightings} first={job.source_id} />}
      {Boolean(story.calls?.length) && <Calls {...story} />}
      {story.prompt && <Conversation {...story} />}
    </>
  );
}

export function StoryPage({ id }: { id: string }) {
  const story = useGet<Story>(itemPath("postings", id), 5000);
  return <Loaded from={story}>{(data) => <Chapters id={id} story={data} />}</Loaded>;
}
