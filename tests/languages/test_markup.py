"""No sentence for players is left out of the catalogues for want of a mark."""

import ast
import re

import pytest

from tests.languages.extract import MARKS, ROOT, source_files

# Only staff, hosts and programmers read these. The page translates a variant's row.
IN_ENGLISH = re.compile(
    r"admin|management/|config/settings/|config/ops/(backups|database|monitoring|setup|supervisor)"
    r"|api_docs|metrics\.py|daily/(boards/acts|moderation|scheduling)"
    r"|games/deals/(batches|files|reveal)|identity/logos|rules/variants|sitemap"
)
# Calls and keywords whose text goes to a log or to the API's schema.
NOT_SHOWN = re.compile(r"logger\.\w+|warn_host|(Value|Runtime)Error|help_text|description")
ALLOWED = (
    # The schema.
    "The request was not carried out.",
    "The one variant that earns points",
    "Only each member's best",
    "Each month after it",
    "Why a win sets no time",
    "The caller's choice",
    "The choice with the best odds",
    # The page gets only their codes.
    "That is not this player's account.",
    "The provider did not ask for a new login.",
    # For the host.
    "The front end has not been built.",
    "No winnable ",
)
SENTENCE = re.compile(r"(\w+: )?([A-Z][a-z']*|\{.*\}),? .*[a-z].*[.?!]", re.DOTALL)
ERRORS = {"ApiError": 1, "GameError": 2, "not_found": 0, "ValidationError": 0}

FILES = [path for path in source_files() if not IN_ENGLISH.search(str(path.relative_to(ROOT)))]


def text_of(node):
    if isinstance(node, ast.JoinedStr):
        return ast.unparse(node)[1:].strip("'\"")
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def unmarked(node):
    """Literals that read as a sentence, or are an error's text, and are not extracted."""
    name = ast.unparse(node.func) if isinstance(node, ast.Call) else getattr(node, "arg", "") or ""
    is_docstring = isinstance(node, ast.Expr) and text_of(node.value)
    if is_docstring or NOT_SHOWN.fullmatch(name):
        return
    if isinstance(node, ast.Call) and name in MARKS:
        yield from (text_of(each) for each in node.args if isinstance(each, ast.JoinedStr))
        return
    if isinstance(node, ast.Call) and (place := ERRORS.get(name.rpartition(".")[2])) is not None:
        yield from filter(None, map(text_of, node.args[place : place + 1]))
    if SENTENCE.fullmatch(text_of(node)):
        yield text_of(node)
    elif not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from unmarked(child)


def unmarked_words(template):
    marked = r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}"
    return re.findall(
        r"\w{2,}", re.sub(marked + r"|\{[{%#].*?[}%#]\}|<.*?>|/\S+", "", template, flags=re.DOTALL)
    )


def test_every_sentence_in_the_code_is_marked():
    found = [
        (str(path.relative_to(ROOT)), text)
        for path in FILES
        if path.suffix == ".py"
        for text in unmarked(ast.parse(path.read_text()))
        if not text.startswith(ALLOWED)
    ]
    assert found == []


def test_every_word_in_a_template_is_marked():
    found = {path.name: unmarked_words(path.read_text()) for path in FILES if path.suffix != ".py"}
    assert "mail.txt" in found
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "code",
    [
        'detail = "That is not yours."',
        'detail = f"{name} has left."',
        'ApiError("code", "no full stop")',
        'gettext(f"Hello {name}")',
    ],
)
def test_the_search_finds_what_is_not_marked(code):
    assert list(unmarked(ast.parse(code)))
