import { store } from "./store";

export type Query = Record<string, string | number | null | undefined>;

function read() {
  const [path = "", ...search] = location.hash.slice(1).split("?");
  const [page = "", id = ""] = path.split("/").slice(1);
  const query: Record<string, string | undefined> = Object.fromEntries(new URLSearchParams(search.join("?")));
  return { page, id, query };
}

/** The address: #/page/id?query. */
export const route = store(read());
addEventListener("hashchange", () => route.set(read()));

/** Leaves out empty values. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

export function href(path: string, query?: Query): string {
  return withQuery(`#/${path}`, query);
}

/** This page with some parameters changed. A list starts again from its first page. */
export function hrefWith(changes: Query): string {
  const { page, id, query } = route.get();
  return href(id ? `${page}/${id}` : page, { ...query, cursor: null, ...changes });
}

const listQueries = new Map<string, Query>();

/** Notes the filters of the list that is shown. */
export function rememberList() {
  const { page, id, query } = route.get();
  if (!id) listQueries.set(page, query);
}

/** A list as it was last seen. */
export const backTo = (page: string) => href(page, listQueries.get(page));

export function go(address: string, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  route.set(read());
}
