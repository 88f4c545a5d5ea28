import { store } from "./store";

/** One of two values, remembered in the browser and mirrored in an attribute of <html>. */
function preference<T extends string>(attribute: string, values: [T, T], prefersSecond: boolean) {
  const key = `winnow-${attribute}`;
  const saved = values.find((value) => value === localStorage.getItem(key));
  const current = store(saved ?? values[prefersSecond ? 1 : 0]);
  document.documentElement.setAttribute(attribute, current.get());
  return {
    ...current,
    toggle() {
      const next = values[current.get() === values[0] ? 1 : 0];
      localStorage.setItem(key, next);
      document.documentElement.setAttribute(attribute, next);
      current.set(next);
    },
  };
}

export const language = preference("lang", ["en", "zh-CN"], navigator.language.startsWith("zh"));
export const theme = preference(
  "data-theme",
  ["light", "dark"],
  matchMedia("(prefers-color-scheme: dark)").matches,
);

/** Both languages stand side by side, so neither can lack a text. */
export function t(english: string, chinese: string): string {
  return language.get() === "en" ? english : chinese;
}
