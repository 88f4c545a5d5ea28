import { count, money, percent, time } from "../lib/format";
import { useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { Chart, type Line } from "../ui/chart";
import { Badge, Card, Empty, Header, Loaded } from "../ui/parts";

interface Counts {
  local_rows: number;
  asked_rows: number;
  audits: number;
  agreed: number;
  least_agreement: number;
  saved_tokens: number;
  saved_money: number;
}

interface FieldLesson extends Counts {
  field: string;
  type: string;
  examples: number;
  is_on: boolean;
  target: number;
  state: "learning" | "certified" | "stopped";
  stopped_ms: number;
  certificate: { coverage: number; least_agreement: number };
  could_save_tokens: number;
  could_save_money: number;
  days: (Counts & { day: number })[];
}

interface CategoryLesson {
  examples: number;
  test: { tested: number; right: number; right_by_names: number; is_better: boolean };
}

const dayMs = 86_400_000;
const exactly = (share: number) => `${count(100 * share, 1)}%`;

function saving(tokens: number, amount: number, currency: string): string {
  return `${count(tokens)} ${t("tokens", "个 token")}${amount > 0 ? ` (${money(amount, currency)})` : ""}`;
}

function standing(lesson: FieldLesson, currency: string): string {
  const { target, examples, certificate } = lesson;
  if (lesson.state === "stopped")
    return t(
      `It stopped at ${time(lesson.stopped_ms)}, as its live audits fell short of ${percent(target)}. It is learning again.`,
      `抽查一致率低于 ${percent(target)}，已于 ${time(lesson.stopped_ms)} 停用，正在重新学习。`,
    );
  if (lesson.state === "learning")
    return t(
      `With ${count(examples)} examples it cannot prove ${percent(target)} agreement yet, so the model answers.`,
      `现有 ${count(examples)} 个样例，尚不能证明 ${percent(target)} 的一致率，仍由模型回答。`,
    );
  const could = saving(lesson.could_save_tokens, lesson.could_save_money, currency);
  if (!lesson.is_on)
    return t(
      `Set to learn at ${target}, it would answer ${percent(certificate.coverage)} of rows, and have saved about ${could}.`,
      `将一致率设为 ${target} 后，可在本地回答 ${percent(certificate.coverage)} 的数据，约可节省 ${could}。`,
    );
  const saved = saving(lesson.saved_tokens, lesson.saved_money, currency);
  return t(
    `It is sure of ${percent(certificate.coverage)} of rows, and agrees on at least ${exactly(certificate.least_agreement)} of those. It has saved about ${saved}.`,
    `它对 ${percent(certificate.coverage)} 的数据有把握，一致率至少为 ${exactly(certificate.least_agreement)}，已节省约 ${saved}。`,
  );
}

function FieldCard({ lesson, currency }: { lesson: FieldLesson; currency: string }) {
  const today = Math.floor(Date.now() / dayMs);
  const days = Array.from({ length: 30 }, (_, index) => today - 29 + index);
  const line = (label: string, colour: string, of: (day: Counts) => number) => ({
    label,
    colour,
    values: days
      .map((day) => lesson.days.find((each) => each.day === day))
      .map((day) => (day && of(day)) || 0),
  });
  const chart = (label: string, lines: Line[]) => (
    <div>
      <small class="muted">{label}</small>
      <Chart bars label={label} timesMs={days.map((day) => day * dayMs)} lines={lines} />
    </div>
  );
  const saved =
    lesson.saved_money > 0
      ? t(`Saved, ${currency}`, `节省（${currency}）`)
      : t("Tokens saved", "节省的 token");
  return (
    <Card
      title={lesson.type ? `${lesson.type} · ${lesson.field}` : lesson.field}
      aside={lesson.state === "stopped" && <Badge tone="warn">{t("Stopped", "已停用")}</Badge>}
    >
      <p>{standing(lesson, currency)}</p>
      {chart(t("Who answered", "由谁回答"), [
        line(t("Locally", "本地"), "blue", (day) => day.local_rows),
        line(t("The model", "模型"), "faint", (day) => day.asked_rows),
      ])}
      {lesson.days.some((day) => day.audits > 0) &&
        chart(t("Audited agreement", "抽查一致率"), [
          line(t("Proved, %", "已证明（%）"), "blue", (day) => 100 * day.least_agreement),
          line(
            t("Seen beyond that", "实测高出部分"),
            "faint",
            (day) => 100 * (day.agreed / day.audits - day.least_agreement),
          ),
        ])}
      {lesson.local_rows > 0 &&
        chart(saved, [
          line(saved, "blue", (day) => (lesson.saved_money > 0 ? day.saved_money : day.saved_tokens)),
        ])}
    </Card>
  );
}

function CategoryCard({ examples, test }: CategoryLesson) {
  const [right, byNames] = [test.right, test.right_by_names].map((each) =>
    exactly(each / (test.tested || 1)),
  );
  return (
    <Card
      title={t("Job categories", "岗位分类")}
      aside={<Badge>{test.is_better ? t("In use", "使用中") : t("Not in use", "未使用")}</Badge>}
    >
      <p>
        {t(
          `From ${count(examples)} filed jobs, it is right on ${right} of those set aside, and the names alone on ${byNames}.`,
          `从 ${count(examples)} 个已分类岗位中学习；留出样本的准确率为 ${right}，仅凭分类名称为 ${byNames}。`,
        )}
      </p>
    </Card>
  );
}

export function Learning({ title }: { title: string }) {
  const learning = useGet<{ currency: string; items: (FieldLesson | CategoryLesson)[] }>("learning", 10_000);
  return (
    <>
      <Header
        title={title}
        about={t(
          "What local classifiers have answered in the last 30 days.",
          "最近 30 天本地分类器的回答情况。",
        )}
      />
      <Loaded from={learning}>
        {({ items, currency }) =>
          items.length ? (
            <div class="columns">
              {items.map((each, index) =>
                "test" in each ? (
                  <CategoryCard key={index} {...each} />
                ) : (
                  <FieldCard key={index} lesson={each} currency={currency} />
                ),
              )}
            </div>
          ) : (
            <Empty title={t("Nothing is being learned", "暂无学习任务")}>
              {t(
                "Under Extraction, give a choice or a yes-or-no field an agreement to learn at, such as 0.95.",
                "在“字段抽取”中，为“选项”或“是或否”字段填写本地学习所需的一致率，如 0.95。",
              )}
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}
