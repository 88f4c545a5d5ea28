import { useLayoutEffect, useState } from "preact/hooks";
import { hasStatus, request, revision } from "./api";
import { type Query, withQuery } from "./route";

export interface Loading<T> {
  data?: T;
  error?: unknown;
  /** `data` is missing, or answers an earlier question. */
  busy: boolean;
}

type Loader<T> = (signal: AbortSignal, showPart: (part: T) => void) => Promise<T>;

interface Options {
  /** Load again this long after each answer, while the tab is visible. */
  everyMs?: number;
  /** Wait for typing to stop. */
  delayMs?: number;
}

/** Runs `loader` whenever `key` changes, and not at all while it is null. */
function useLoader<T>(key: string | null, loader: Loader<T>, { everyMs, delayMs }: Options): Loading<T> {
  const [state, setState] = useState<{ data?: T; error?: unknown; key?: string }>({});
  const changes = revision.use();
  useLayoutEffect(() => {
    if (key === null) return;
    const abort = new AbortController();
    const { signal } = abort;
    let timer: number | undefined;
    const run = async (again = false) => {
      if (!again || !document.hidden) {
        try {
          const data = await loader(signal, (part) => signal.aborted || setState({ data: part }));
          if (!signal.aborted) setState({ data, key });
        } catch (error) {
          if (!signal.aborted)
            setState((old) => ({ data: old.key === key ? old.data : undefined, error, key }));
          if (hasStatus(error, 404) || hasStatus(error, 403)) return;
        }
      }
      if (everyMs && !signal.aborted) timer = setTimeout(() => run(true), everyMs);
    };
    if (delayMs) timer = setTimeout(run, delayMs);
    else run();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [key, changes, everyMs]);
  return key === null ? { busy: false } : { data: state.data, error: state.error, busy: state.key !== key };
}

export function useGet<T>(path: string | null, everyMs?: number): Loading<T> {
  return useLoader(path, (signal) => request<T>("GET", path ?? "", undefined, signal), { everyMs });
}

/** Figures of this very moment are not shown once they stop coming. */
export const whileLive = <T>(loading: Loading<T>): Loading<T> =>
  loading.error ? { ...loading, data: undefined } : loading;

/** The items of a whole list, or none until they are there. */
export function useItems<T>(path: string | null): T[] {
  return useGet<Page<T>>(path).data?.items ?? [];
}

/** A POST that changes nothing, sent again now and then. */
export function usePolled<T>(path: string, body: object | null, everyMs?: number): Loading<T> {
  return useLoader(body && path + JSON.stringify(body), (signal) => request<T>("POST", path, body, signal), {
    everyMs,
  });
}

/** A POST that changes nothing, sent again as its body is typed. */
export function useAnswer<T>(path: string, body: object | null): Loading<T> {
  const key = body && path + JSON.stringify(body);
  return useLoader(key, (signal) => request<T>("POST", path, body, signal), { delayMs: 200 });
}

export interface Page<T> {
  items: T[];
  next?: string | null;
}

const pageRows = 50;

/** One page of a list. The server ends a long search early, so this asks on until the page is full. */
export function usePage<T>(path: string, query: Query, everyMs?: number): Loading<Page<T>> {
  const loader: Loader<Page<T>> = async (signal, showPart) => {
    let items: T[] = [];
    for (let cursor = query.cursor; ; ) {
      const address = withQuery(path, { ...query, cursor, limit: pageRows - items.length });
      const part = await request<Page<T>>("GET", address, undefined, signal);
      items = [...items, ...part.items];
      if (!part.next || items.length >= pageRows) return { items, next: part.next };
      showPart({ items });
      cursor = part.next;
    }
  };
  return useLoader(withQuery(path, query), loader, { everyMs });
}
