import { asText, same } from "./format";
import type { Schema, SchemaField, Values } from "./types";

// A schema as its form holds it, and its fields' values as people read and write them.

type Options = SchemaField["of"];

/** `key` tells the fields of one list apart while their names are typed. An option is "name: description". */
export type FieldDraft = Omit<SchemaField, "of" | "fields"> & {
  key: number;
  of: string[];
  saved?: Options;
  fields: FieldDraft[];
};

export type SchemaDraft = { about: string; from: string[]; declared: FieldDraft[] };

export const optionNames = ({ of = [] }: SchemaField) => (Array.isArray(of) ? of : Object.keys(of));

const optionLines = (of: Options = []) =>
  Array.isArray(of) ? of : Object.entries(of).map(([name, about]) => (about ? `${name}: ${about}` : name));

function optionOf(line: string): Values | string {
  const at = line.indexOf(": ");
  return at < 0 ? line : { [line.slice(0, at)]: line.slice(at + 2) };
}

/** A saved name may hold the separator, so lines are read only once they have been edited. */
const optionsOf = ({ of, saved }: FieldDraft) =>
  saved && same(of, optionLines(saved)) ? saved : [...new Set(of)].map(optionOf);

function fieldDrafts(fields: SchemaField[] = []): FieldDraft[] {
  return fields.map((field, key) => ({
    ...field,
    key,
    of: optionLines(field.of),
    saved: field.of,
    fields: fieldDrafts(field.fields),
  }));
}

export const draftOf = (schema: Schema | null | undefined): SchemaDraft => ({
  about: schema?.about ?? "",
  from: schema?.from ?? [],
  declared: fieldDrafts(schema?.fields),
});

export const canLearn = ({ type, many }: FieldDraft) => !many && (type === "choice" || type === "boolean");

/** Leaves out what was typed for another type. */
function fieldOf(draft: FieldDraft): Values {
  const { key: _key, of: _of, saved: _saved, type, fields, length, learn, column, ...rest } = draft;
  return {
    ...rest,
    type,
    of: type === "choice" ? optionsOf(draft) : undefined,
    fields: type === "object" ? fields.map(fieldOf) : undefined,
    length: (type === "written" && length) || undefined,
    learn: (canLearn(draft) && learn) || undefined,
    column: column || undefined,
  };
}

/** Null with no fields. */
export function schemaOf({ about, from, declared }: SchemaDraft): Values | null {
  return declared.length ? { about, from, fields: declared.map(fieldOf) } : null;
}

export const itemsOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value : value == null ? [] : [value];

/** One value, in words that its parser reads. */
export function wordsOf(value: unknown): string {
  if (typeof value !== "object" || value === null) return asText(value);
  const { amount, up_to, currency, name } = value as Values;
  if (amount === undefined) return asText(name ?? value);
  return `${amount}${up_to ? `-${up_to}` : ""} ${currency ?? ""}`.trim();
}

export type Evidence = { field: string; span?: [number, number] };

/** Every place that a field's evidence names, through its lists and objects. */
export function placesIn(evidence: unknown): Evidence[] {
  if (typeof evidence !== "object" || evidence === null) return [];
  const isPlace = typeof (evidence as Values).field === "string";
  return isPlace ? [evidence as Evidence] : Object.values(evidence).flatMap(placesIn);
}
