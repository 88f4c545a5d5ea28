import type { ComponentChildren } from "preact";
import { may } from "../lib/api";
import { count } from "../lib/format";
import { type Page, useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { href, route } from "../lib/route";
import { term } from "../lib/terms";
import type { DataType, Rule, TreeNode } from "../lib/types";
import { Badge, Button, Card, Chips, Empty, Facts, Header, Loaded } from "../ui/parts";
import { Table } from "../ui/table";
import { AddButton, actionsOf, openEditor } from "./collection";
import { dataTypes, KeptOffers } from "./data_types";
import { ruleColumns, rules } from "./rules";
import { Trial } from "./trial";

const rulesUnder = (node: TreeNode) =>
  new Set([...node.rules, ...node.fields.flatMap((field) => field.rules)]);

function Tree({ nodes, open, field }: { nodes: TreeNode[]; open: TreeNode; field?: string }) {
  return (
    <nav class="card tree" aria-label={t("Data types and their fields", "数据类型及其字段")}>
      {nodes.map((node) => (
        <div key={node.name} class={node === open ? "open" : ""}>
          <a href={href("tree", { type: node.name })} aria-current={node === open && !field}>
            <span>
              {node.name} <span class="muted">{node.label}</span>
            </span>
            <small>{rulesUnder(node).size}</small>
          </a>
          {node === open &&
            node.fields.map(({ name, rules: own }) => (
              <a
                key={name}
                class="leaf"
                href={href("tree", { type: node.name, field: name })}
                aria-current={name === field}
              >
                <code>{name}</code>
                <small>{own.length}</small>
              </a>
            ))}
        </div>
      ))}
    </nav>
  );
}

function factsOf(type: DataType, guarded: boolean, fieldName?: string): [string, ComponentChildren][] {
  const field = type.fields.find(({ name }) => name === fieldName);
  const yesOrNo = (value: boolean) => (value ? t("Yes", "是") : t("No", "否"));
  if (field) {
    return [
      [t("Type", "类型"), field.type],
      [t("Length", "长度"), field.length ? count(field.length) : t("any", "不限")],
      [
        t("Nullable", "可为空"),
        field.nullable || guarded ? (
          yesOrNo(field.nullable)
        ) : (
          <Badge key="unguarded" tone="bad">
            {t("No, but no rule checks it", "否，但没有规则校验")}
          </Badge>
        ),
      ],
      [t("Key", "主键"), yesOrNo(field.key)],
    ];
  }
  const { deduplication: unique } = type;
  return [
    [t("Search index", "索引名称"), type.index],
    [term("push_interface"), type.push_interface],
    [term("kind_4"), unique && `${unique.fields.join(" + ")}, ${unique.window_days} ${t("days", "天")}`],
    [t("Responsible people", "负责人"), <Chips key="owners" of={type.owners} />],
  ];
}

function Node({ node, field }: { node: TreeNode; field?: string }) {
  const type = useGet<Page<DataType>>("types").data?.items.find(({ name }) => name === node.name);
  const all = useGet<Page<Rule>>("rules");
  const ids = field ? new Set(node.fields.find(({ name }) => name === field)?.rules) : rulesUnder(node);
  const guarded =
    all.data?.items.some(({ id, check, enabled }) => enabled && check === "not_empty" && ids.has(id)) ?? true;
  const binding = { types: [node.name], fields: field ? [field] : [] };
  const editType = type && may("operator") && (
    <Button run={() => openEditor(dataTypes(), type)}>
      {t("Edit the type and its fields", "编辑类型与字段")}
    </Button>
  );
  return (
    <div class="stack">
      <Card title={[node.name, field].filter(Boolean).join(" / ")} aside={editType}>
        <div class="across">{type && <Facts of={factsOf(type, guarded, field)} />}</div>
      </Card>
      {may("operator") && (
        <Card title={t("Try it", "试运行")}>
          <Trial {...binding} />
        </Card>
      )}
      <Card flush title={t("Rules", "规则")} aside={<AddButton of={rules()} preset={binding} />}>
        <Loaded from={all}>
          {({ items }) => (
            <Table
              rows={items.filter(({ id }) => ids.has(id))}
              rowKey={({ id }) => id}
              columns={[...ruleColumns(), actionsOf(rules())]}
              empty={rules().empty}
            />
          )}
        </Loaded>
      </Card>
    </div>
  );
}

export function RuleTree({ title }: { title: string }) {
  const { type, field } = route.use().query;
  return (
    <>
      <Header
        title={title}
        about={t("The rules at each data type and field.", "每种数据类型、每个字段上的规则。")}
      />
      <KeptOffers />
      <Loaded from={useGet<Page<TreeNode>>("rule-tree")}>
        {({ items }) => {
          const node = items.find(({ name }) => name === type) ?? items[0];
          if (!node) return <Empty title={t("There are no data types", "还没有数据类型")} />;
          return (
            <div class="beside">
              <Tree nodes={items} open={node} field={field} />
              <Node node={node} field={field} />
            </div>
          );
        }}
      </Loaded>
    </>
  );
}
