import { change, itemPath } from "../lib/api";
import { asText, zoneName } from "../lib/format";
import { type Page, usePage } from "../lib/load";
import { t } from "../lib/preferences";
import { href, hrefWith, route } from "../lib/route";
import { term } from "../lib/terms";
import type { Values } from "../lib/types";
import { Tabs } from "../ui/filters";
import { Button, Card, Crawled, Empty, Facts, Header, Loaded, Marked } from "../ui/parts";
import { useFirst } from "../ui/table";

interface Pair {
  id: string;
  kind: "job" | "company";
  shared_percent: number | null;
  older: Values;
  newer: Values;
}

const sections = ["description", "requirement", "bonus"];

const factsOf = (kind: Pair["kind"]): [key: string, label: string][] =>
  kind === "job"
    ? [
        ...["company", "salary", "cities"].map((key): [string, string] => [key, term(key)]),
        ["last_seen", `${t("Last seen", "最近采集")} (${zoneName()})`],
        ["links", t("Links", "链接")],
      ]
    : [
        ["crawled_names", t("Crawled names", "采集名称")],
        ["name", t("Full name", "全称")],
        ["address", term("address")],
        ["summary", term("summary")],
      ];

/** Marks the lines that the other job lacks, whatever their numbers. */
function Differences({ text, other }: { text: string; other: Values }) {
  const others = sections.map((key) => asText(other[key])).join("\n");
  const marks = [...text.matchAll(/^\s*(?:\d+\. |\(\d+\) )?(.+)$/gm)]
    .filter(([, words]) => !others.includes(words ?? ""))
    .map((line) => ({ begin: line.index, end: line.index + line[0].length, tone: "warn", title: "" }));
  return <Marked text={text} marks={marks} />;
}

function Side({ kind, own, other }: { kind: Pair["kind"]; own: Values; other: Values }) {
  const isJob = kind === "job";
  const written = isJob ? sections.filter((key) => own[key]) : [];
  return (
    <div class="stack">
      <a href={href(isJob ? `postings/${own.source_id}` : `companies/${own.id}`)}>
        <strong>{asText(isJob ? own.title : own.short_name)}</strong>
      </a>
      <Facts
        of={[
          ...factsOf(kind).map(([key, label]): [string, preact.JSX.Element] => [
            label,
            <Crawled key={key} value={own[key]} />,
          ]),
          ...written.map((key): [string, preact.JSX.Element] => [
            term(key),
            <Differences key={key} text={asText(own[key])} other={other} />,
          ]),
        ]}
      />
    </div>
  );
}

function PairCard({ pair: { id, kind, shared_percent, older, newer } }: { pair: Pair }) {
  const decide = (answer: string) => () => change("POST", `${itemPath("likely-duplicates", id)}/${answer}`);
  const question =
    kind === "job"
      ? t("Are these one job?", "是同一个职位吗？")
      : t("Are these one company?", "是同一家公司吗？");
  const answers = (
    <>
      {shared_percent !== null && (
        <small class="muted">
          {t(`${shared_percent}% of the text is shared`, `${shared_percent}% 的内容相同`)}
        </small>
      )}
      <Button run={decide("keep-apart")}>{t("No, keep both", "不是，分别保留")}</Button>
      <Button look="primary" run={decide("merge")}>
        {t("Yes, merge them", "是，合并")}
      </Button>
    </>
  );
  return (
    <Card title={question} aside={answers}>
      <div class="columns top">
        <Side kind={kind} own={older} other={newer} />
        <Side kind={kind} own={newer} other={older} />
      </div>
    </Card>
  );
}

function Pairs({ items, next }: Page<Pair>) {
  const [first, more] = useFirst(items, 10);
  return (
    <>
      {first.map((pair) => (
        <PairCard key={pair.id} pair={pair} />
      ))}
      {items.length === 0 && <Empty title={t("No pair waits", "没有待确认的疑似重复")} />}
      {more || (next && <a href={hrefWith({ cursor: next })}>{t("Older", "更早")} →</a>)}
    </>
  );
}

export function LikelyDuplicates({ title }: { title: string }) {
  const { of, cursor } = route.use().query;
  const kind = of === "companies" ? of : "jobs";
  return (
    <>
      <Header
        title={title}
        about={t(
          "Pairs that may be one. They stay two until you say so. A merge keeps the first one, and can be undone.",
          "可能重复的职位或公司，确认之前各自保留。合并时保留前一个，并且可以撤销。",
        )}
      />
      <Tabs
        name="of"
        current={kind}
        options={[
          ["jobs", t("Jobs", "职位")],
          ["companies", t("Companies", "公司")],
        ]}
      />
      <Loaded from={usePage<Pair>(`likely-duplicates/${kind}`, { cursor })}>
        {(page) => <Pairs {...page} />}
      </Loaded>
    </>
  );
}
