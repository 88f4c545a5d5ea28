import { worded } from "./translation";
import type { Finding } from "./types";

/** A stretch of a text, in its own indexes. */
export interface Mark {
  begin: number;
  end: number;
  tone: string;
  title: string;
}

/** Turns an offset in UTF-8 bytes into an index of the text. */
function indexer(text: string) {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (offset: number) => decoder.decode(bytes.subarray(0, offset)).length;
}

export function spanMarks(
  text: string,
  places: { span?: [number, number]; title: string }[],
  tone: string,
): Mark[] {
  const index = indexer(text);
  return places.flatMap(({ span, title }) =>
    span ? [{ begin: index(span[0]), end: index(span[1]), tone, title }] : [],
  );
}

/** Where a field's findings lie in it. Their spans count UTF-8 bytes of the field as it was judged. */
export function findingMarks(text: string, findings: Finding[]): Mark[] {
  const index = indexer(text);
  return findings.flatMap(({ span, text: found, action, rule, ...reason }) => {
    if (!found) return [];
    const atSpan = span && text.startsWith(found.slice(0, 8), index(span[0]));
    const begin = atSpan ? index(span[0]) : text.indexOf(found);
    const end = atSpan ? index(span[1]) : begin + found.length;
    return begin < 0 ? [] : [{ begin, end, tone: action, title: `${rule}: ${worded(reason)}` }];
  });
}

/** The letters and digits of a text, folded as cleaning folds them, and the index of each. */
function skeleton(text: string) {
  let letters = "";
  const places: number[] = [];
  // Tags, character references and escapes are passed over.
  for (const match of text.matchAll(/<\/?[a-z][^<>]*>|&#?\w+;|\\[nrt]|([\p{L}\p{N}\p{Radical}])/giu)) {
    letters += match[1]?.normalize("NFKC") ?? "";
    while (places.length < letters.length) places.push(match.index);
  }
  return { letters, places };
}

/** Where the lines of each cleaned section stand in the source, whatever became of spacing and punctuation. */
export function sectionMarks(
  source: string,
  sections: { tone: string; title: string; text: string }[],
): Mark[] {
  const { letters, places } = skeleton(source);
  // Cleaning numbers the lines itself. A line from which it took something is looked for clause by clause.
  const piecesOf = (numbered: string) => {
    const line = numbered.replace(/^\d+\. /, "");
    const whole = skeleton(line).letters;
    if (letters.includes(whole)) return [whole];
    return line
      .split(/\p{Po}/u)
      .map((clause) => skeleton(clause).letters)
      .filter((clause) => clause.length > 3);
  };
  return sections.flatMap(({ tone, title, text }) => {
    let from = 0;
    return text
      .split("\n")
      .flatMap(piecesOf)
      .flatMap((wanted) => {
        const later = letters.indexOf(wanted, from);
        const at = later < 0 ? letters.indexOf(wanted) : later;
        const [begin, last] = [places[at], places[at + wanted.length - 1]];
        if (!wanted || begin === undefined || last === undefined) return [];
        from = at + wanted.length;
        const tail = /^.[\p{Pe}\p{Po}+]{0,2}/u.exec(source.slice(last, last + 4))?.[0] ?? "";
        return [{ begin, end: last + tail.length, tone, title }];
      });
  });
}
