"""The built catalogues, a pseudo-language made from them, and what can be wrong with a screen."""

import json
import math
import re

from django.conf import settings

ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "áƀçďéƒğĥíĵķĺɱñóƥɋŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓƤɊŔŠŢÚṼŴẊÝŽ",
)
GROWTH = 0.4
RANK_LETTERS = ["A J Q K"]

# Each piece of text in view, as [its words, what is wrong with its place]. The bars that allow
# hyphens have room for every real language's words, but not for the pseudo-language's.
READ_SCREEN = """(isPseudo) => {
  const root = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const found = [], lines = [];
  // Japanese may break anywhere.
  const WORD = /[\\p{sc=Latin}\\p{sc=Cyrillic}]+/gu;
  const around = (element) => element ? [element, ...around(element.parentElement)] : [];
  while (walker.nextNode()) {
    const node = walker.currentNode, element = node.parentElement, words = node.data.trim();
    if (!words || element.closest("[lang]:not(html), script")) continue;
    // What players typed may be cut short, and is in no catalogue.
    const isTyped = element.closest("bdi") || /^W+$/.test(words);
    if (!isTyped) found.push([words, ""]);
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    if (element.closest(".visually-hidden, .skip-link, option")) continue;
    if (getComputedStyle(element).clipPath !== "none") continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const boxes = around(element);
    // Text may pass under a bar or a notice that floats, and what is around that does not cut it.
    const layer = boxes.find((box) => /fixed|sticky/.test(getComputedStyle(box).position));
    const styles = boxes.slice(0, boxes.indexOf(layer) + 1 || -2)
      .map((box) => [box, getComputedStyle(box)]);
    const rects = [...range.getClientRects()];
    const mayBreak = isTyped || isPseudo && getComputedStyle(element).hyphens === "auto";
    for (const word of mayBreak || rects.length < 2 ? [] : node.data.matchAll(WORD)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const tops = new Set([...range.getClientRects()].map((part) => part.top));
      if (tops.size > 1 && !/^W+$/.test(word[0])) found.push([word[0], "is broken in two"]);
    }
    for (const line of rects) {
      let { left, right, top, bottom } = line, isCut = false, scrolls = false;
      // A line's box is taller than its letters.
      [top, bottom] = [top + line.height / 4, bottom - line.height / 4];
      for (const [box, style] of styles) {
        const edge = box.getBoundingClientRect();
        const across = left < edge.left - 1 || right > edge.right + 1;
        const down = top < edge.top - 1 || bottom > edge.bottom + 1;
        const hides = (overflow) => /hidden|clip/.test(overflow) || box.matches("button, .button");
        isCut ||= !scrolls && (across && hides(style.overflowX) || down && hides(style.overflowY));
        scrolls ||= /auto|scroll/.test(style.overflowX) && !box.matches("dialog");
        if (style.overflowX !== "visible" && box !== root) {
          [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
          [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
        }
      }
      if (!isTyped && (isCut || !scrolls && (left < -1 || right > innerWidth + 1))) {
        found.push([words, "is cut"]);
      }
      const under = lines.find((other) => other.layer === layer && other.node !== node
        && Math.min(other.right, right) - Math.max(other.left, left) > 1
        && Math.min(other.bottom, bottom) - Math.max(other.top, top) > 1);
      if (under) found.push([words, `overlaps "${under.words}"`]);
      lines.push({ left, right, top, bottom, layer, node, words });
    }
  }
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
    for (const element of root.querySelectorAll(`[${name}]`)) {
      found.push([element.getAttribute(name), ""]);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push(["", "scrolls sideways"]);
  const board = document.querySelector(".board");
  if (board?.clientHeight < 80) found.push(["", "has no room for cards"]);
  return [...found, [document.title, ""]];
}"""


def catalogue(language, part):
    [path] = settings.YUKON_APP_DIR.glob(f"assets/text.{language}.{part}-*.js")
    return json.loads(path.read_text().partition("export default")[2])


def _lengthen(word):
    accented = word[0].translate(ACCENTED)
    return accented + accented[-1] * math.floor(len(accented) * GROWTH + 0.5)


def pseudo(compiled):
    """A compiled sentence with every word 40% longer, and none of its letters in ASCII."""
    if compiled == RANK_LETTERS:
        return compiled
    if isinstance(compiled, dict):
        return {key: pseudo(each) if each else each for key, each in compiled.items()}
    return [
        re.sub("[A-Za-z]+", _lengthen, token)
        if isinstance(token, str)
        else [pseudo(each) if isinstance(each, dict) else each for each in token]
        for token in compiled
    ]


def serve_pseudo(context, language):
    """In place of a language, which still gives the dates and the server's sentences."""

    def answer(route):
        part = re.search(r"\.(table|rest)-", route.request.url)[1]
        script = f"export default {json.dumps(pseudo(catalogue('en', part)))}"
        route.fulfill(body=script, content_type="text/javascript")

    context.route(f"**/text.{language}.*", answer)


def labels(language):
    """For each English sentence that has no places, what it can be in a language or "pseudo"."""
    found = {}
    for part in ("table", "rest"):
        english = catalogue("en", part)
        other = pseudo(english) if language == "pseudo" else catalogue(language, part)
        for number, (words, *more) in english.items():
            if isinstance(words, str) and not more:
                found.setdefault(words, []).append(other[number][0])
    return found
