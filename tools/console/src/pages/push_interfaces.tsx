import { count, sum } from "../lib/format";
import { type Page, useGet, useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { term, termOptions } from "../lib/terms";
import { worded } from "../lib/translation";
import type { DataType, PushInterface } from "../lib/types";
import { Badge, Chips, Empty } from "../ui/parts";
import type { Column } from "../ui/table";
import { type Collection, CollectionPage } from "./collection";
import { KeptOffers } from "./data_types";
import { usePauses } from "./flow";

type Pushes = { type: string; waiting: number; parked: number };

const pushInterfaces = (...more: Column<PushInterface>[]): Collection<PushInterface> => ({
  path: "push-interfaces",
  kind: "push_interface",
  key: "name",
  editor: "admin",
  addLabel: t("Add a push interface", "新增推送接口"),
  about: t(
    "Where accepted records go. A data type chooses one by its name.",
    "通过校验的数据发往何处。数据类型按方法名关联接口。",
  ),
  blank: { via: "Kafka" },
  columns: [
    [t("Method name", "方法名"), ({ name }) => <strong>{name}</strong>],
    [t("Kind", "类型"), ({ topic }) => <Badge tone="plain">{topic ? "Kafka" : "HTTP"}</Badge>],
    [t("Topic or URLs", "主题或地址"), ({ topic, urls }) => <Chips of={topic ? [topic] : urls} />, "wrap"],
    ...more,
  ],
  empty: (
    <Empty title={t("No push interfaces yet", "还没有推送接口")}>
      {t(
        "Until a data type has one, its records are kept for export.",
        "数据类型关联接口之前，其数据会保留以供导出。",
      )}
    </Empty>
  ),
  fields: ({ via }) => [
    { key: "name", label: t("Method name", "方法名"), required: true },
    { key: "via", label: t("Kind", "类型"), options: termOptions("Kafka", "HTTP") },
    via === "Kafka"
      ? { key: "topic", label: t("Topic", "主题"), required: true, wide: true }
      : {
          key: "urls",
          label: t("URLs", "地址"),
          kind: "lines",
          wide: true,
          hint: t("They take turns, and stand in for each other.", "多个地址轮询，并互为备份。"),
        },
  ],
  toForm: (entry) => ({ ...entry, via: entry.topic ? "Kafka" : "HTTP" }),
  fromForm: ({ via, topic, urls, ...rest }) => ({ ...rest, ...(via === "Kafka" ? { topic } : { urls }) }),
});

export function PushInterfaces({ title }: { title: string }) {
  const types = useItems<DataType>("types");
  const pushes = useGet<Page<Pushes>>("pushes", 5000).data?.items ?? [];
  const pauses = usePauses();
  const typesOf = (target: PushInterface) =>
    types.filter((type) => type.push_interface === target.name).map(({ name }) => name);
  const figure = (key: "waiting" | "parked") => (target: PushInterface) =>
    count(sum(pushes.filter(({ type }) => typesOf(target).includes(type)).map((each) => each[key])));
  const outage = ({ name }: PushInterface) => {
    const pause = pauses.find(({ code, values }) => code === "pushes_wait" && values?.[0] === name);
    return (
      pause && (
        <>
          <Badge tone="bad">{t("Down", "无法送达")}</Badge> {worded(pause.values?.[1] ?? "")}
        </>
      )
    );
  };
  const of = pushInterfaces(
    [term("types"), (target) => <Chips of={typesOf(target)} most={3} />],
    [t("Waiting", "待推送"), figure("waiting"), "number"],
    [term("parked"), figure("parked"), "number"],
    [t("Trouble", "问题"), outage, "wrap"],
  );
  return <CollectionPage title={title} of={of} notices={<KeptOffers />} />;
}
