"""Finds the server's sentences. Run it to bring every catalogue in config/locale/ up to date."""

import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize, to_locale

from config.settings.languages import YUKON_LANGUAGES
from games.rules import VARIANTS

ROOT = Path(__file__).parents[2]
TRANSLATED = [tag for tag in YUKON_LANGUAGES if tag != "en"]
# Which arguments of each call are a sentence, and which its context.
MARKS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], ((1, "c"), 2)),
    "npgettext": ((1, "c"), 2, 3),
    # The rules cannot import Django, so the API translates their errors.
    **dict.fromkeys(["IllegalMoveError", "NotationError"]),
}
NOTE = "Translators:"
HEADER = "# The server's sentences, model-translated. CONTRIBUTING.md says how to correct one."


def source_files():
    """The Python files and the templates."""
    for package in ("accounts", "config", "daily", "games"):
        for path in sorted((ROOT / package).rglob("*")):
            is_source = path.suffix == ".py" or ("templates" in path.parts and path.is_file())
            if is_source and not {"migrations", "assets"} & set(path.relative_to(ROOT).parts):
                yield path


def _as_python(path):
    text = path.read_text()
    if path.suffix == ".py":
        return text
    # Django blanks out all but the marked parts, which leaves uneven indents.
    return re.sub(r"(?m)^ +", "", templatize(text))


def sentences():
    found = Catalog()
    for path in source_files():
        code = BytesIO(_as_python(path).encode())
        for _, text, notes, context in extract("python", code, MARKS, [NOTE], None, True):
            found.add(text, auto_comments=notes, context=context)
    for variant in VARIANTS.values():
        found.add(variant.title, auto_comments=["The name of a game."])
    return found


def catalogue_path(tag):
    return ROOT / "config" / "locale" / to_locale(tag) / "LC_MESSAGES" / "django.po"


def read_catalogue(tag):
    with catalogue_path(tag).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write_catalogue(tag, catalogue):
    """Without line numbers, dates or wrapping, so that a change shows only itself."""
    file = BytesIO()
    write_po(file, catalogue, width=0, no_location=True, omit_header=True, ignore_obsolete=True)
    fields = {
        "Language": to_locale(tag),
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    header = [HEADER, 'msgid ""', 'msgstr ""', *(f'"{k}: {v}\\n"' for k, v in fields.items())]
    catalogue_path(tag).parent.mkdir(parents=True, exist_ok=True)
    catalogue_path(tag).write_text("\n".join([*header, "", file.getvalue().decode().strip(), ""]))


def main():
    found = sentences()
    for tag in TRANSLATED:
        catalogue = Catalog(to_locale(tag))
        if catalogue_path(tag).exists():
            catalogue = read_catalogue(tag)
        catalogue.update(found, no_fuzzy_matching=True)
        write_catalogue(tag, catalogue)


if __name__ == "__main__":
    main()
