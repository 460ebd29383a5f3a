"""The languages that players can choose. The page reads the same list."""

import json
from pathlib import Path

# Each tag, with the language's own name for itself.
YUKON_LANGUAGES: dict[str, str] = json.loads(Path(__file__).with_suffix(".json").read_bytes())

LANGUAGES = [(tag.lower(), name) for tag, name in YUKON_LANGUAGES.items()]
# For the admin, commands and workers.
LANGUAGE_CODE = "en-gb"
