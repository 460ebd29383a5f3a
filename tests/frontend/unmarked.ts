/** Finds text that a player may read, and that no catalogue would get. */

import ts from "typescript";

const MACROS = /^(t|plural|select|selectOrdinal)$/;
const JSX_MACROS = /^(Trans|Plural)$/;
/** Attributes and properties that hold words, even a single one in lower case. */
const FOR_WORDS =
  /^(aria-(label|valuetext|description|roledescription)|alt|title|placeholder|label|hint|lead|action|eyebrow|heading|reason|caption)$/;
const FOR_CODE =
  /^(class|className|d|transform|style|rel|viewBox|preserveAspectRatio|aria-keyshortcuts|key|method)$/;
const TAKES_CODE = /(querySelector(All)?|closest|matches|matchMedia|RegExp|\.(get|set|has))$/;
/** A capitalised word, or a word beside a space. "{}" is a place in a template. */
const PROSE =
  /(^|[\s(])[A-Z][a-z']+(?![\w-])|(^|\s)[a-z]{2,}[,.:]? [\w{]|[\w}][,.:]? [a-z]{2,}([\s,.?!]|$)/;
/** This comment excuses the statement, property or attribute that follows it. */
const EXCUSE = "Not translated:";

function isExcused(node: ts.Node): boolean {
  if (ts.isSourceFile(node)) return false;
  return node.getFullText().slice(0, node.getLeadingTriviaWidth()).includes(EXCUSE);
}

function isMacro(node: ts.Node): boolean {
  if (ts.isTaggedTemplateExpression(node)) return MACROS.test(node.tag.getText());
  if (ts.isJsxElement(node)) return JSX_MACROS.test(node.openingElement.tagName.getText());
  if (ts.isJsxSelfClosingElement(node)) return JSX_MACROS.test(node.tagName.getText());
  if (!ts.isCallExpression(node) || !MACROS.test(node.expression.getText())) return false;
  return node.arguments.some(ts.isObjectLiteralExpression);
}

/** What uses a value: the nearest ancestor that does more than choose it. */
function userOf(node: ts.Node): ts.Node {
  const { parent } = node;
  const passesOn =
    ts.isConditionalExpression(parent) ||
    ts.isParenthesizedExpression(parent) ||
    ts.isTemplateSpan(parent) ||
    ts.isTemplateExpression(parent) ||
    (ts.isJsxExpression(parent) && ts.isJsxAttribute(parent.parent)) ||
    (ts.isBinaryExpression(parent) && /^(&&|\|\||\?\?|\+)$/.test(parent.operatorToken.getText()));
  return passesOn ? userOf(parent) : parent;
}

function isForPlayers(node: ts.Node, text: string): boolean {
  const user = userOf(node);
  const hasWord = /(^|\s)[A-Za-z]{2}/.test(text);
  if (ts.isJsxExpression(user)) return hasWord || text.includes("}%");
  if (ts.isJsxAttribute(user) || ts.isPropertyAssignment(user)) {
    const name = user.name.getText().replaceAll('"', "");
    if (user.name === node || FOR_CODE.test(name)) return false;
    if (FOR_WORDS.test(name) && ts.isJsxAttribute(user)) return hasWord;
  }
  if (ts.isCallExpression(user) || ts.isNewExpression(user)) {
    const callee = user.expression.getText();
    if (MACROS.test(callee)) return true;
    if (TAKES_CODE.test(callee)) return false;
  }
  const isCompared =
    ts.isBinaryExpression(user) && /^([!=]==|in)$/.test(user.operatorToken.getText());
  return !isCompared && !ts.isCaseClause(user) && PROSE.test(text);
}

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return [node.head, ...node.templateSpans.map(({ literal }) => literal)]
    .map(({ text }) => text)
    .join("{}");
}

export function unmarkedIn(name: string, source: string): ts.Node[] {
  const found: ts.Node[] = [];
  function visit(node: ts.Node, isMarked: boolean): void {
    if (ts.isTypeNode(node) || ts.isImportDeclaration(node) || isExcused(node)) return;
    // A macro takes the text that it is given, but not text that is chosen within it.
    const isOutside = ts.isConditionalExpression(node) || ts.isBinaryExpression(node);
    const isOwnAttribute = ts.isJsxAttribute(node) && FOR_WORDS.test(node.name.getText());
    const marked = isMacro(node) || (isMarked && !isOutside && !isOwnAttribute);
    const text = textOf(node);
    const isText = ts.isJsxText(node)
      ? /[\p{L}%]/u.test(node.text.replace(/&\w+;/g, ""))
      : text !== undefined && isForPlayers(node, text);
    if (isText && !marked) found.push(node);
    node.forEachChild((child) => visit(child, marked));
  }
  visit(ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true), false);
  return found;
}
