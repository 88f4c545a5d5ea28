import type { ComponentChildren } from "preact";
import { change, itemPath, may } from "../lib/api";
import { type Page, useGet } from "../lib/load";
import { t } from "../lib/preferences";
import { type Query, route, withQuery } from "../lib/route";
import { term } from "../lib/terms";
import type { Role, Values } from "../lib/types";
import { openDialog } from "../ui/dialog";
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
  /** The key of an entry's name. */
  key: string;
  addLabel: string;
  about: string;
  editor: Role;
  blank: Values;
  columns: Column<T>[];
  empty?: ComponentChildren;
  fields: (values: Values, isNew: boolean) => FieldList;
  below?: (values: Values) => ComponentChildren;
  toForm?: (entry: T) => Values;
  fromForm?: (values: Values) => Values;
}

export function openEditor<T extends Versioned>(of: Collection<T>, entry?: T, preset?: Values) {
  const name = entry && String(entry[of.key]);
  openForm(name ? `${term("edit")} ${name}` : of.addLabel, {
    initial: entry ? (of.toForm?.(entry) ?? entry) : { ...of.blank, ...preset },
    fields: (values) => of.fields(values, !entry),
    below: of.below,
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

export function confirmDeletion(name: string, path: string) {
  confirmDanger(term("delete"), name, t("This cannot be undone.", "此操作无法撤销。"), () =>
    change("DELETE", path),
  );
}

export function actionsOf<T extends Versioned>(of: Collection<T>): Column<T> {
  const cell = (entry: T) => {
    const name = String(entry[of.key]);
    const path = itemPath(of.path, name);
    const title = t(`History of ${name}`, `${name} 的历史`);
    const actions: [Role, string, () => unknown][] = [
      [of.editor, term("edit"), () => openEditor(of, entry)],
      ["operator", t("History", "历史"), () => openDialog(title, <History path={path} />, "large")],
      [of.editor, term("delete"), () => confirmDeletion(name, withQuery(path, { version: entry.version }))],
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
        <AddButton of={of} />
      </Header>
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
