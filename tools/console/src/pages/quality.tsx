import { count } from "../lib/format";
import { useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { route } from "../lib/route";
import { Filters } from "../ui/filters";
import { Badge, Card, Empty, Header, Loaded } from "../ui/parts";
import { Table, useFirst } from "../ui/table";

type Field = { name: string; seen: number; filled: number; flagged: number; fell_back: number };
type Source = { type: string; source: string; seen: number; fields: Field[] };

/** Only all is 100%, and only none is 0%. */
function share(part: number, whole: number): string {
  const percent = Math.floor((100 * part) / whole);
  return part > 0 && percent === 0 ? "<1%" : `${percent}%`;
}

function Filled({ filled, fell_back, seen }: Field) {
  return filled + fell_back === 0 ? <Badge tone="warn">0%</Badge> : share(filled, seen);
}

function SourceCard({ type, source, seen, fields }: Source) {
  return (
    <Card
      flush
      title={source || t("An unnamed source", "未命名的来源")}
      aside={<span class="muted">{t(`${count(seen)} rows of ${type}`, `${count(seen)} 条 ${type}`)}</span>}
    >
      <Table
        rows={fields}
        columns={[
          [t("Field", "字段"), (row) => row.name, "main"],
          [t("Filled", "有值"), (row) => <Filled {...row} />, "number"],
          [t("Flagged", "有问题"), (row) => row.flagged > 0 && share(row.flagged, row.seen), "number"],
          [
            t("Fell back", "用了替代值"),
            (row) => row.fell_back > 0 && share(row.fell_back, row.seen),
            "number",
          ],
        ]}
      />
    </Card>
  );
}

function SourceCards({ all }: { all: Source[] }) {
  const wanted = (route.use().query.q ?? "").toLowerCase();
  const found = all.filter(({ type, source }) => `${source} ${type}`.toLowerCase().includes(wanted));
  const [first, more] = useFirst(found, 12);
  return (
    <>
      <Filters of={[["q", t("Source or data type", "来源或数据类型")]]} />
      <div class="columns">
        {first.map((each) => (
          <SourceCard key={`${each.type} ${each.source}`} {...each} />
        ))}
      </div>
      {!found.length && <Empty title={t("Nothing matches", "没有符合条件的结果")} />}
      {more}
    </>
  );
}

export function Quality({ title }: { title: string }) {
  const quality = useGet<{ items: Source[] }>("quality", 30_000);
  return (
    <>
      <Header
        title={title}
        about={t(
          "How often each source filled each field in the last week.",
          "最近一周各来源每个字段的填充情况。",
        )}
      />
      <Loaded from={quality}>
        {({ items }) =>
          items.length ? (
            <SourceCards all={items} />
          ) : (
            <Empty title={t("Nothing has come in this week", "本周还没有数据")}>
              {t("Fields are counted as the rules judge each row.", "数据经规则校验后即统计其字段。")}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
