import { change } from "../lib/api";
import { useItems } from "../lib/load";
import { t } from "../lib/preferences";
import { noOption, type Option, term } from "../lib/terms";
import type { DictionaryRow, Values } from "../lib/types";
import { differingKeys } from "../ui/conflict";
import type { Field, FieldList } from "../ui/fields";
import { openForm } from "../ui/form";

/** A dictionary's leaves, each under its parent's name. */
export function useLeaves(dictionary: "categories" | "industries"): Option[] {
  const rows = useItems<DictionaryRow>(`dictionaries/${dictionary}`);
  const names = new Map(rows.map((row) => [row.id, row.name]));
  const parents = new Set(rows.map((row) => row.parent_id));
  const label = (row: DictionaryRow) =>
    [names.get(row.parent_id ?? ""), row.name].filter(Boolean).join(" / ");
  return rows.filter((row) => !parents.has(row.id)).map((row) => [row.id ?? "", label(row)]);
}

export function useRegions(): Option[] {
  const rows = useItems<DictionaryRow>("dictionaries/regions");
  const isDistrict = ({ code = "" }: DictionaryRow) => !code.endsWith("00") && code.slice(2, 4) !== "90";
  return rows.filter((row) => !isDistrict(row)).map((row) => [row.code ?? "", row.name]);
}

export function useIndustryField(): Field {
  return { key: "industry_id", label: term("industry"), options: [noOption(), ...useLeaves("industries")] };
}

export const termFields = (kind: Field["kind"], ...keys: string[]) =>
  keys.map((key): Field => ({ key, label: term(key), kind }));

/** Sends only what was changed, with the values that it replaces, so that nobody's change is overwritten. */
export function correct(
  path: string,
  row: Values,
  fresh: () => Promise<Values>,
  fields: (values: Values) => FieldList,
) {
  openForm(t("Correct", "修正"), {
    initial: row,
    fresh,
    about: t("Your changes survive reprocessing and enrichment.", "重新清洗和补全都不会覆盖你的修改。"),
    fields,
    submit(values, seen) {
      const keys = differingKeys(values, seen);
      const changes = Object.fromEntries(keys.map((key) => [key, values[key] === "" ? null : values[key]]));
      const expected = Object.fromEntries(keys.map((key) => [key, seen[key]]));
      return change("PATCH", path, { ...changes, expected });
    },
  });
}
