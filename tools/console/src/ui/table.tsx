import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "../lib/format";
import type { Loading, Page } from "../lib/load";
import { t } from "../lib/preferences";
import { go, hrefWith, route } from "../lib/route";
import type { Total } from "../lib/types";
import { Button, Card, Empty, Loaded, Nothing } from "./parts";

/** `main` takes the room that is left and `clip` a bounded share. Both cut a long text short. */
export type Look = "main" | "clip" | "number" | "wrap" | "actions";
export type Column<T> = [title: string, cell: (row: T) => ComponentChildren, look?: Look];

export interface TableProps<T> {
  columns: Column<T>[];
  empty?: ComponentChildren;
  /** Where a row leads. Its `main` cell becomes the link. */
  link?: (row: T) => string | undefined;
  rowKey?: (row: T) => string;
  selection?: { keys: string[]; set: (keys: string[]) => void };
}

/** The first few, and a button for the rest, as drawing many at once would hold up the page. */
export function useFirst<T>(all: T[], most: number) {
  const [showsAll, setShowsAll] = useState(false);
  const first = showsAll ? all : all.slice(0, most);
  const more = first.length < all.length && (
    <div class="row pager">
      <Button run={() => setShowsAll(true)}>
        {t(`Show all ${count(all.length)}`, `显示全部 ${count(all.length)} 条`)}
      </Button>
    </div>
  );
  return [first, more] as const;
}

/** Ticked rows, each as it was when it was ticked. They last through paging, until `scope` changes. */
export function useTicks<T extends { id: string }>(shown: T[], scope: unknown) {
  const key = JSON.stringify(scope);
  const [state, setState] = useState({ key, rows: [] as T[] });
  const rows = state.key === key ? state.rows : [];
  const set = (ids: string[]) =>
    setState({ key, rows: ids.flatMap((id) => [...rows, ...shown].find((row) => row.id === id) ?? []) });
  return { rows, keys: rows.map(({ id }) => id), set };
}

export const totalText = (total: Total) => `${count(total.count)}${total.is_whole ? "" : "+"}`;

/** Up and down move among the rows' links and buttons. */
function moveFocus(event: KeyboardEvent) {
  const row = (event.target as Element).closest("tr");
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  const target = next?.querySelector<HTMLElement>("a, button");
  if (!target) return;
  target.focus();
  event.preventDefault();
}

function follow(event: MouseEvent, address: string | undefined) {
  const isControl = (event.target as Element).closest("a, button, .select");
  if (address && !isControl && !getSelection()?.toString()) go(address);
}

export function Table<T>({
  rows: all,
  columns,
  empty,
  link,
  rowKey,
  selection,
}: TableProps<T> & { rows: T[] }) {
  const [rows, more] = useFirst(all, 100);
  if (!rows.length) return <>{empty}</>;
  const keys = rows.map((row, index) => rowKey?.(row) ?? String(index));
  const tick = (some: string[], label: string) => {
    if (!selection) return null;
    const checked = some.every((key) => selection.keys.includes(key));
    const others = selection.keys.filter((key) => !some.includes(key));
    const toggle = () => selection.set(checked ? others : [...others, ...some]);
    return (
      <td class="select">
        <input type="checkbox" aria-label={label} checked={checked} onChange={toggle} />
      </td>
    );
  };
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {tick(keys, t("Select all", "全选"))}
            {columns.map(([title, , look]) => (
              <th key={title} class={look} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          {rows.map((row, index) => {
            const address = link?.(row);
            return (
              <tr key={keys[index]} class={address && "linked"} onClick={(event) => follow(event, address)}>
                {tick(keys.slice(index, index + 1), t("Select", "选择"))}
                {columns.map(([title, cell, look]) => {
                  const content = cell(row) || (look !== "actions" && <Nothing />);
                  return (
                    <td
                      key={title}
                      class={look}
                      data-label={title}
                      title={typeof content === "string" ? content : undefined}
                    >
                      {address && look === "main" ? <a href={address}>{content}</a> : content}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
      {more}
    </div>
  );
}

/** A list from the server in a card, with links to its other pages. */
export function List<T>({
  from,
  filtered,
  total,
  ...table
}: TableProps<T> & { from: Loading<Page<T>>; filtered?: boolean; total?: Total }) {
  const { cursor } = route.use().query;
  const unmatched = (
    <Empty title={t("Nothing matches", "没有符合条件的结果")}>
      {t("Try fewer filters.", "试试减少筛选条件。")}
    </Empty>
  );
  const empty = from.busy ? <Empty title={t("Searching…", "搜索中…")} /> : filtered ? unmatched : table.empty;
  return (
    <Loaded from={from}>
      {({ items, next }) => (
        <Card flush>
          <Table {...table} rows={items} empty={empty} />
          {(cursor || items.length > 0) && (
            <footer class="row pager">
              <span class="muted">
                {total || !(cursor || next)
                  ? t("In all: ", "总数：") + totalText(total ?? { count: items.length, is_whole: true })
                  : t("On this page: ", "本页：") + count(items.length)}
              </span>
              {cursor && <a href={hrefWith({})}>⇤ {t("Newest", "最新")}</a>}
              {next && <a href={hrefWith({ cursor: next })}>{t("Older", "更早")} →</a>}
            </footer>
          )}
        </Card>
      )}
    </Loaded>
  );
}
