import { useEffect, useState } from "preact/hooks";
import { hasStatus, isConflict, itemPath, may, messageOf, reload, request } from "../lib/api";
import { time } from "../lib/format";
import { useAnswer, useGet, useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { backTo, href } from "../lib/route";
import { term } from "../lib/terms";
import type { DataType, Judgement, Values, WholeAnomaly } from "../lib/types";
import { fromTyping, isListOfTexts, ownFields, toTyping } from "../lib/values";
import { Conflict, differingKeys } from "../ui/conflict";
import { type Field, Fields } from "../ui/fields";
import { Badge, Button, Card, Crawled, Empty, Facts, Header, Loaded, Notice } from "../ui/parts";
import { toast } from "../ui/toast";
import { Fate, Findings, Highlighted } from "./findings";

/** A person's unsaved typing, and the anomaly as it was when they began. */
type Draft = { version: number; record: Values; typed: Record<string, string> };

/** It lasts as long as the browser's tab, so that leaving the page or reloading it loses nothing. */
function useDraft(path: string) {
  const key = `winnow-draft-${path}`;
  const [draft, setDraft] = useState<Draft | null>(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  const keep = (next: Draft | null) => {
    setDraft(next);
    if (next) sessionStorage.setItem(key, JSON.stringify(next));
    else sessionStorage.removeItem(key);
  };
  return [draft, keep] as const;
}

function editableFields(record: Values, { findings }: WholeAnomaly, type: DataType | undefined): Field[] {
  const declared = (type?.fields ?? []).map(({ name }) => name);
  const present = [...findings.map(({ field }) => field), ...Object.keys(record)].filter(Boolean);
  const keys = new Set([...declared.filter((key) => present.includes(key)), ...present]);
  return [...keys].map((key) => {
    const text = toTyping(record[key]);
    const isList = isListOfTexts(record[key]);
    const isLong = text.length > 100 || text.includes("\n") || key === "content" || key === "description";
    return {
      key,
      label: key,
      kind: isLong || isList ? "area" : "text",
      wide: isLong || text.length > 24 || key === "title",
      hint: isList ? t("One a line", "每行一个") : undefined,
      locked: key === "owner_id" && !may("operator"),
    };
  });
}

function editsOf({ record, typed }: Draft, type: DataType | undefined): { edits?: Values; fault?: string } {
  const declared = (key: string) => type?.fields.find(({ name }) => name === key)?.type;
  try {
    return {
      edits: Object.fromEntries(
        Object.entries(typed).map(([key, text]) => [key, fromTyping(key, text, record[key], declared(key))]),
      ),
    };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

function Editor({ anomaly, path }: { anomaly: WholeAnomaly; path: string }) {
  const [kept, keep] = useDraft(path);
  const [refused, setRefused] = useState(false);
  const current: Draft = { version: anomaly.version, record: ownFields(anomaly.record ?? {}), typed: {} };
  const draft = kept ?? current;
  const type = useItems<DataType>("types").find(({ name }) => name === anomaly.type);
  const { edits, fault } = editsOf(draft, type);
  const preview = useAnswer<Judgement>(`${path}/preview`, edits ? { edits } : null);
  const texts = Object.fromEntries(
    Object.entries(draft.record).map(([key, value]) => [key, toTyping(value)]),
  );
  const edit = (values: Values) => {
    const differing = Object.entries(values).filter(([key, text]) => text !== (texts[key] ?? ""));
    keep(differing.length ? { ...draft, typed: Object.fromEntries(differing) as Draft["typed"] } : null);
  };
  const settle = (next: Draft | null) => {
    keep(next);
    setRefused(false);
  };
  const step = (method: string, suffix: string, message?: string) => async () => {
    try {
      await request(method, path + suffix, { version: draft.version, edits });
      settle(null);
      if (message) toast(message);
    } catch (error) {
      const isStale =
        isConflict(error) && (await request<WholeAnomaly>("GET", path)).version !== draft.version;
      if (!isStale) throw error;
      keep(draft);
      setRefused(true);
    } finally {
      reload();
    }
  };
  const isEdited = Object.keys(draft.typed).length > 0;
  const isBarred = !edits || (anomaly.state === "dismissed" && !may("operator"));
  const [who, when] = [anomaly.changed_by ?? "Winnow", time(anomaly.changed_ms ?? Date.now())];
  const verdict = preview.data && (
    <>
      <span class="muted">{t("The rules would say", "规则判定")}</span> <Badge of={preview.data.verdict} />
    </>
  );
  return (
    <Card title={t("Repair", "编辑")} aside={verdict}>
      <Fields
        of={editableFields(draft.record, anomaly, type)}
        values={{ ...texts, ...draft.typed }}
        set={edit}
      />
      {fault && <Notice tone="bad">{fault}</Notice>}
      {isEdited && preview.data && <Findings of={preview.data.findings} />}
      {refused && anomaly.version !== draft.version && (
        <Conflict
          headline={t(`${who} changed this record at ${when}.`, `${who} 于 ${when} 修改了这条数据。`)}
          theirs={differingKeys(current.record, draft.record).map((key) => [key, current.record[key]])}
          keep={() => settle(isEdited ? { ...current, typed: draft.typed } : null)}
          drop={() => settle(null)}
        />
      )}
      <div class="row">
        <Button look="primary" disabled={isBarred} run={step("POST", "/check")}>
          {t("Check and send", "校验并推送")}
        </Button>
        <Button
          disabled={isBarred || !isEdited}
          run={step("PATCH", "", t("Saved. Nothing was sent.", "已保存，未推送。"))}
        >
          {t("Save only", "仅保存")}
        </Button>
        {may("operator") && (
          <Button disabled={isBarred} run={step("POST", "/push")}>
            {t("Push anyway", "强制推送")}
          </Button>
        )}
        {may("operator") && (
          <Button
            disabled={isBarred || anomaly.state === "dismissed"}
            run={step("POST", "/dismiss", t("Dismissed.", "已忽略。"))}
          >
            {term("dismiss")}
          </Button>
        )}
        {isEdited && (
          <Button look="quiet" run={() => settle(null)}>
            {t("Discard my typing", "清除未保存的修改")}
          </Button>
        )}
      </div>
      <Fate of={anomaly.fate} />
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
  const [everyMs, setEveryMs] = useState<number>();
  const loading = useGet<WholeAnomaly>(path, everyMs);
  const fate = loading.data?.fate;
  useEffect(() => setEveryMs({ checking: 500, pushing: 1000 }[fate ?? ""]), [fate]);
  if (hasStatus(loading.error, 404)) {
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
            back={[backTo("anomalies"), t("Anomalies", "异常数据")]}
            title={anomaly.exe_title || t("(no title)", "（无标题）")}
            about={
              <>
                <Badge of={anomaly.state} />{" "}
                {[anomaly.type, anomaly.site, time(anomaly.found_ms)].filter(Boolean).join(" · ")}
                {anomaly.changed_by && ` · ${t("last changed by", "最后修改人")} ${anomaly.changed_by}`}
              </>
            }
          >
            {may("operator") && (
              <a href={href(`${anomaly.kind}s/${anomaly.subject_id}`)}>
                {t("The row's story", "查看处理经过")} →
              </a>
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
