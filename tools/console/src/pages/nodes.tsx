import { count, duration, sum } from "../lib/format";
import { t } from "../lib/preferences";
import { hrefWith, route } from "../lib/route";
import type { Inspection, NodeView, Peer } from "../lib/types";
import { Badge, Card } from "../ui/parts";
import { Table } from "../ui/table";
import { BottleneckBadge } from "./flow";

/** The node that the address names, or else the one that serves this page. `peer` is its id if it is another. */
export function useShown(data: Inspection | undefined): { shown?: NodeView; peer?: string } {
  const { node } = route.use().query;
  const chosen = data?.cluster.find((each) => each.id === node);
  return chosen?.view ? { shown: chosen.view, peer: chosen.id } : { shown: data };
}

export function nodeLine({ node }: NodeView): string {
  return `${node.name} · pid ${node.pid} · ${t("up", "已运行")} ${duration(node.uptime_ms)}`;
}

/** Each kind of work, added up over the nodes. */
export function clusterLanes(data: Inspection): NodeView["lanes"] {
  const all = [data, ...data.cluster.map((peer) => peer.view)].flatMap((view) => view?.lanes ?? []);
  return [...new Set(all.map((lane) => lane.kind))].map((kind) => {
    const lanes = all.filter((lane) => lane.kind === kind);
    return {
      kind,
      in_flight: sum(lanes.map((lane) => lane.in_flight)),
      rate: sum(lanes.map((lane) => lane.rate)),
    };
  });
}

export function Nodes({ of, shown }: { of: Inspection; shown: NodeView }) {
  if (of.cluster.length === 0) return null;
  const own: Peer = { ...of.node, role: "node", trouble: "", view: of };
  const name = ({ id, name, view }: Peer) =>
    view && view !== shown ? <a href={hrefWith({ node: id })}>{name}</a> : <strong>{name}</strong>;
  const total = (peer: Peer, key: "rate" | "in_flight") =>
    peer.view && peer.role === "node" && count(sum(peer.view.lanes.map((lane) => lane[key])));
  const state = ({ view, trouble }: Peer) =>
    view ? (
      <BottleneckBadge of={view.bottleneck} />
    ) : (
      <>
        <Badge tone="bad">{t("Out of reach", "无法连接")}</Badge> {trouble}
      </>
    );
  return (
    <Card flush title={t("Nodes", "节点")}>
      <Table<Peer>
        rows={[own, ...of.cluster]}
        rowKey={(peer) => peer.id}
        columns={[
          [t("Name", "名称"), name],
          [
            t("Role", "角色"),
            (peer) => (peer.role === "node" ? t("Node", "节点") : t("AI worker", "AI 工作节点")),
          ],
          [t("Address", "地址"), (peer) => peer.address],
          [t("Rows/s", "行/秒"), (peer) => total(peer, "rate"), "number"],
          [t("Claims", "处理中"), (peer) => total(peer, "in_flight"), "number"],
          [t("Up", "已运行"), (peer) => peer.view && duration(peer.view.node.uptime_ms), "number"],
          [t("State", "状态"), state, "wrap"],
        ]}
      />
    </Card>
  );
}
