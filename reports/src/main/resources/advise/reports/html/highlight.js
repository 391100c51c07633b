// Colours C. A comment may span lines, so a file is cut into tokens as a whole, and then into lines.

/** @typedef {{ kind: string, text: string }} Token */

const KEYWORDS = `auto break case const continue default do else enum extern for goto if inline register restrict
  return sizeof static struct switch typedef union volatile while`;
const TYPES = "bool _Bool char double float int long short signed unsigned void \\w+_t";

const TOKEN = new RegExp(
  [
    /(?<comment>\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*)/.source,
    /(?<string>"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')/.source,
    /(?<directive>^[ \t]*#[ \t]*\w+)/.source,
    `(?<keyword>\\b(?:${KEYWORDS.split(/\s+/).join("|")})\\b)`,
    `(?<type>\\b(?:${TYPES.split(" ").join("|")})\\b)`,
    /(?<literal>\b\d[\w.]*)/.source,
  ].join("|"),
  "gm",
);

/** @type {Map<SourceFile, Token[][]>} */
const tokenCache = new Map();

/**
 * The tokens of each line; the text between tokens has no kind.
 * @param {SourceFile} file
 */
export function tokensOf(file) {
  const lines = tokenCache.get(file) ?? tokenize(file.lines.join("\n"));
  tokenCache.set(file, lines);
  return lines;
}

/** @param {string} source */
function tokenize(source) {
  /** @type {Token[][]} */
  const lines = [[]];
  /**
   * @param {string} kind
   * @param {string} text
   */
  const add = (kind, text) => {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push([]);
      lines[lines.length - 1].push({ kind, text: part });
    }
  };
  let end = 0;
  for (const match of source.matchAll(TOKEN)) {
    add("", source.slice(end, match.index));
    add(Object.keys(match.groups ?? {}).find((kind) => match.groups?.[kind]) ?? "", match[0]);
    end = match.index + match[0].length;
  }
  add("", source.slice(end));
  return lines;
}
