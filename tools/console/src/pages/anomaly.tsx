import { useEffect, useState } from "preact/hooks";
import { ApiError, isConflict, itemPath, may, reload, request } from "../lib/api";
import { asText, same, time } from "../lib/format";
import { useAnswer, useGet, useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { href } from "../lib/route";
import { term } from "../lib/terms";
import type { DataType, Judgement, Values, WholeAnomaly } from "../lib/types";
import { type Field, Fields } from "../ui/fields";
import { Badge, Button, Card, Crawled, Empty, Facts, Header, Loaded, Notice } from "../ui/parts";
import { toast } from "../ui/toast";
import { Findings, Highlighted } from "./findings";

/** A person's unsaved edits, and the anomaly as it was when they began. */
type Draft = { base: WholeAnomaly; edits: Values };

function editableFields({ record, findings }: WholeAnomaly, type: DataType | undefined): Field[] {
  const declared = (type?.fields ?? []).map(({ name }) => name);
  const present = [...findings.map(({ field }) => field), ...Object.keys(record ?? {})].filter(Boolean);
  const keys = new Set([...declared.filter((key) => present.includes(key)), ...present]);
  return [...keys].map((key) => {
    const text = asText(record?.[key]);
    const isLong = text.length > 100 || text.includes("\n") || key === "content" || key === "description";
    return {
      key,
      label: key,
      kind: isLong ? "area" : "text",
      wide: isLong || text.length > 24 || key === "title",
    };
  });
}

function Conflict({
  mine,
  theirs,
  keep,
  drop,
}: {
  mine: Draft;
  theirs: WholeAnomaly;
  keep(): void;
  drop(): void;
}) {
  const changed = Object.entries(theirs.record ?? {}).filter(
    ([key, value]) => !same(value, mine.base.record?.[key]),
  );
  const who = theirs.changed_by ?? t("Someone", "有人");
  const when = time(theirs.changed_ms ?? Date.now());
  return (
    <Notice tone="bad">
      <div class="stack">
        <strong>
          {t(
            `${who} changed this record at ${when}, after you opened it. Nothing of yours was saved.`,
            `你打开之后，${who} 于 ${when} 修改了这条数据。你的修改尚未保存。`,
          )}
        </strong>
        <Facts code of={changed.map(([key, value]) => [key, <Crawled key={key} value={value} />])} />
        <div class="row">
          <Button run={keep}>{t("Keep my edits on top", "在此基础上保留我的修改")}</Button>
          <Button run={drop}>{t("Drop my edits", "放弃我的修改")}</Button>
        </div>
      </div>
    </Notice>
  );
}

function Editor({ anomaly, path }: { anomaly: WholeAnomaly; path: string }) {
  const [draft, setDraft] = useState<Draft | null>(null);
  const [refused, setRefused] = useState(false);
  const { base, edits } = draft ?? { base: anomaly, edits: {} };
  const type = useItems<DataType>("types").find(({ name }) => name === anomaly.type);
  const preview = useAnswer<Judgement>(`${path}/preview`, { edits });
  const edit = (values: Values) => {
    const differing = Object.entries(values).filter(
      ([key, value]) => asText(value) !== asText(base.record?.[key]),
    );
    setDraft({ base, edits: Object.fromEntries(differing) });
  };
  const settle = (next: Draft | null) => {
    setDraft(next);
    setRefused(false);
  };
  const step = (method: string, suffix: string) => async () => {
    try {
      await request(method, path + suffix, { version: base.version, edits });
      settle(null);
      toast(t("Done.", "已完成。"));
    } catch (error) {
      const isStale =
        isConflict(error) && (await request<WholeAnomaly>("GET", path)).version !== base.version;
      if (!isStale) throw error;
      setDraft({ base, edits });
      setRefused(true);
    } finally {
      reload();
    }
  };
  const isEdited = Object.keys(edits).length > 0;
  const verdict = preview.data && (
    <>
      <span class="muted">{t("The rules would say", "规则判定")}</span> <Badge of={preview.data.verdict} />
    </>
  );
  return (
    <Card title={t("Repair", "编辑")} aside={verdict}>
      <Fields of={editableFields(base, type)} values={{ ...base.record, ...edits }} set={edit} />
      {isEdited && preview.data && <Findings of={preview.data.findings} />}
      {refused && anomaly.version !== base.version && (
        <Conflict
          mine={{ base, edits }}
          theirs={anomaly}
          keep={() => settle({ base: anomaly, edits })}
          drop={() => settle(null)}
        />
      )}
      <div class="row">
        <Button look="primary" run={step("POST", "/check")}>
          {t("Check and send", "校验并推送")}
        </Button>
        <Button disabled={!isEdited} run={step("PATCH", "")}>
          {t("Save only", "仅保存")}
        </Button>
        {may("operator") && <Button run={step("POST", "/push")}>{t("Push anyway", "强制推送")}</Button>}
        {may("operator") && <Button run={step("POST", "/dismiss")}>{term("dismiss")}</Button>}
      </div>
    </Card>
  );
}

function Details({ anomaly }: { anomaly: WholeAnomaly }) {
  const keys = Object.keys(anomaly).filter((key) => key.startsWith("exe_"));
  return (
    <Card title={t("Details", "异常信息")}>
      <Facts of={keys.map((key) => [term(key), <Crawled key={key} value={anomaly[key]} />])} />
    </Card>
  );
}

export function AnomalyPage({ id }: { id: string }) {
  const path = itemPath("anomalies", id);
  const [isChecking, setChecking] = useState(false);
  const loading = useGet<WholeAnomaly>(path, isChecking ? 300 : undefined);
  const state = loading.data?.state;
  useEffect(() => setChecking(state === "checking"), [state]);
  if (loading.error instanceof ApiError && loading.error.status === 404) {
    return (
      <Empty title={t("There is no such anomaly", "找不到这条异常")}>
        {!may("operator") && t("You can see only the records that are yours.", "你只能查看自己负责的数据。")}
      </Empty>
    );
  }
  return (
    <Loaded from={loading}>
      {(anomaly) => (
        <>
          <Header
            back={[href("anomalies"), t("Anomalies", "异常数据")]}
            title={anomaly.exe_title || t("(no title)", "（无标题）")}
            about={
              <>
                <Badge of={anomaly.state} />{" "}
                {[anomaly.type, anomaly.site, time(anomaly.found_ms)].filter(Boolean).join(" · ")}
                {anomaly.changed_by && ` · ${t("last changed by", "最后修改人")} ${anomaly.changed_by}`}
              </>
            }
          >
            {anomaly.kind === "posting" && may("operator") && (
              <a href={href(`postings/${anomaly.subject_id}`)}>{t("The row's story", "查看处理经过")} →</a>
            )}
          </Header>
          <Card title={t("Findings", "校验结果")}>
            <Findings of={anomaly.findings} />
          </Card>
          <div class="columns top">
            <div class="stack">
              <Card title={t("As it arrived", "原始数据")}>
                <Highlighted record={anomaly.original ?? {}} findings={anomaly.findings} />
              </Card>
              <Details anomaly={anomaly} />
            </div>
            <Editor anomaly={anomaly} path={path} />
          </div>
        </>
      )}
    </Loaded>
  );
}
