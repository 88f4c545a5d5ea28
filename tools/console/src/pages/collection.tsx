import type { ComponentChildren } from "preact";
import { change, itemPath, may, request } from "../lib/api";
import { type Page, useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { type Query, route, withQuery } from "../lib/route";
import { term } from "../lib/terms";
import type { AuditEntry, Role, Values } from "../lib/types";
import { differingKeys } from "../ui/conflict";
import { openDialog, type Size } from "../ui/dialog";
import type { FieldList } from "../ui/fields";
import { type Filter, Filters } from "../ui/filters";
import { confirmDanger, openForm } from "../ui/form";
import { Button, Header } from "../ui/parts";
import { type Column, List } from "../ui/table";
import { History } from "./audit";

type Versioned = Values & { version: number };

/** One of the rule base's lists. They are all added to, edited, deleted and traced alike. */
export interface Collection<T extends Versioned> {
  path: string;
  /** As the audit log names it. */
  kind: string;
  /** The key of an entry's name. */
  key: string;
  addLabel: string;
  about: string;
  editor: Role;
  blank: Values;
  columns: Column<T>[];
  empty?: ComponentChildren;
  fields: (values: Values) => FieldList;
  below?: (values: Values) => ComponentChildren;
  size?: Size;
  toForm?: (entry: T) => Values;
  fromForm?: (values: Values) => Values;
  /** What would go wrong without the entry, though nothing forbids deleting it. */
  warning?: (entry: T) => string | undefined;
}

const formOf = <T extends Versioned>(of: Collection<T>, entry: T) => of.toForm?.(entry) ?? entry;

export function openEditor<T extends Versioned>(of: Collection<T>, entry?: T, preset?: Values) {
  const name = entry && String(entry[of.key]);
  openForm(name ? `${term("edit")} ${name}` : of.addLabel, {
    initial: entry ? formOf(of, entry) : of.blank,
    typed: preset,
    fresh: name ? async () => formOf(of, await request<T>("GET", itemPath(of.path, name))) : undefined,
    fields: of.fields,
    below: of.below,
    size: of.size,
    async submit(values) {
      await change(
        name ? "PUT" : "POST",
        name ? itemPath(of.path, name) : of.path,
        of.fromForm?.(values) ?? values,
      );
      return t("Saved. It is live within two seconds.", "已保存，两秒内生效。");
    },
  });
}

export function AddButton<T extends Versioned>({ of, preset }: { of: Collection<T>; preset?: Values }) {
  if (!may(of.editor)) return null;
  return (
    <Button look="primary" run={() => openEditor(of, undefined, preset)}>
      {of.addLabel}
    </Button>
  );
}

function confirmDeletion<T extends Versioned>(of: Collection<T>, entry: T) {
  const name = String(entry[of.key]);
  const about = [of.warning?.(entry), t("History can bring it back.", "之后可以在“历史”中恢复。")];
  confirmDanger(term("delete"), name, about.filter(Boolean).join(" "), () =>
    change("DELETE", withQuery(itemPath(of.path, name), { version: entry.version })),
  );
}

/** Opens the form that reverses one change, and leaves later changes to other keys as they are. */
async function undo<T extends Versioned>(of: Collection<T>, { name, before, after }: AuditEntry) {
  if (!after) return openEditor(of, undefined, formOf(of, before as T));
  const current = await request<T>("GET", itemPath(of.path, name));
  if (!before) return confirmDeletion(of, current);
  const keys = differingKeys(before, after).filter((key) => key !== "version");
  const restored = { ...current, ...Object.fromEntries(keys.map((key) => [key, before[key]])) };
  openEditor(of, current, formOf(of, restored));
}

function openHistory<T extends Versioned>(of: Collection<T>, title: string, path: string, query?: Query) {
  openDialog(
    title,
    <History path={path} query={query} undo={may(of.editor) ? (entry) => undo(of, entry) : undefined} />,
    "large",
  );
}

export function openHistoryOf<T extends Versioned>(of: Collection<T>, entry: T) {
  const name = String(entry[of.key]);
  openHistory(of, t(`History of ${name}`, `${name} 的历史`), `${itemPath(of.path, name)}/history`);
}

export function actionsOf<T extends Versioned>(of: Collection<T>): Column<T> {
  const cell = (entry: T) => {
    const actions: [Role, string, () => unknown][] = [
      [of.editor, term("edit"), () => openEditor(of, entry)],
      ["operator", t("History", "历史"), () => openHistoryOf(of, entry)],
      [of.editor, term("delete"), () => confirmDeletion(of, entry)],
    ];
    return actions.map(
      ([least, label, run]) =>
        may(least) && (
          <Button key={label} look="quiet" run={run}>
            {label}
          </Button>
        ),
    );
  };
  return ["", cell, "actions"];
}

export function CollectionPage<T extends Versioned>(props: {
  title: string;
  of: Collection<T>;
  filters?: Filter[];
  notices?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { of } = props;
  const filters: Filter[] = [["q", t("Search", "搜索")], ...(props.filters ?? [])];
  const { query } = route.use();
  const given: Query = Object.fromEntries(filters.map(([key]) => [key, query[key]]));
  return (
    <>
      <Header title={props.title} about={of.about}>
        {props.children}
        {may("operator") && (
          <Button
            run={() => openHistory(of, t("All changes", "全部变更"), "rule-base/history", { kind: of.kind })}
          >
            {t("All changes", "全部变更")}…
          </Button>
        )}
        <AddButton of={of} />
      </Header>
      {props.notices}
      <Filters of={filters} />
      <List
        from={useGet<Page<T>>(withQuery(of.path, given))}
        filtered={Object.values(given).some(Boolean)}
        rowKey={(entry) => String(entry[of.key])}
        columns={[...of.columns, actionsOf(of)]}
        empty={of.empty}
      />
    </>
  );
}
