import { useEffect, useRef } from "preact/hooks";
import { t } from "../lib/preferences";
import { go, hrefWith, route } from "../lib/route";
import type { Option } from "../lib/terms";
import type { Children } from "./parts";

/** With options it is a menu, and without them a search box. */
export type Filter = [key: string, label: string, options?: Option[]];

function SearchBox({ name, label, value }: { name: string; label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number>();
  useEffect(() => {
    if (input.current && input.current.value.trim() !== value) input.current.value = value;
    return () => clearTimeout(timer.current);
  }, [value]);
  const typed = () => {
    clearTimeout(timer.current);
    const apply = () => go(hrefWith({ [name]: input.current?.value.trim() }), { replace: true });
    timer.current = setTimeout(apply, 250);
  };
  return (
    <input ref={input} type="search" name={name} aria-label={label} placeholder={label} onInput={typed} />
  );
}

function Menu({
  name,
  label,
  value,
  options,
}: {
  name: string;
  label: string;
  value: string;
  options: Option[];
}) {
  const listed = !value || options.some(([each]) => String(each) === value);
  return (
    <select
      aria-label={label}
      class={value ? "chosen" : ""}
      value={value}
      onChange={(event) => go(hrefWith({ [name]: event.currentTarget.value }))}
    >
      <option value="">{label}</option>
      {!listed && <option value={value}>{value}</option>}
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Each filter is a parameter of the address. */
export function Filters({ of, children }: Children & { of: Filter[] }) {
  const { query } = route.use();
  const none = Object.fromEntries(of.map(([key]) => [key, null]));
  return (
    <div class="row filters">
      {of.map(([key, label, options]) =>
        options ? (
          <Menu key={key} name={key} label={label} value={query[key] ?? ""} options={options} />
        ) : (
          <SearchBox key={key} name={key} label={label} value={query[key] ?? ""} />
        ),
      )}
      {children}
      {of.some(([key]) => query[key]) && <a href={hrefWith(none)}>{t("Clear", "清除")}</a>}
    </div>
  );
}

/** A choice among a few values of a parameter. */
export function Tabs({ name, current, options }: { name: string; current: string; options: Option[] }) {
  return (
    <div class="tabs">
      {options.map(([value, label]) => (
        <a key={value} href={hrefWith({ [name]: value })} aria-current={String(value) === current}>
          {label}
        </a>
      ))}
    </div>
  );
}
