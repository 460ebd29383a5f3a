from typing import NamedTuple


class Picture(NamedTuple):
    """The words on a preview picture, over one of the backgrounds in config/site/previews/art/."""

    art: str
    eyebrow: str
    headline: str
    detail: str
    # Stands in for a headline with letters that the fonts lack.
    plain_headline: str = ""
    # Only the caller may have it.
    is_private: bool = False


class Summary(NamedTuple):
    """What a page is. The site's own description and picture fill what it leaves out."""

    title: str
    description: str = ""
    picture: Picture | None = None
    # Where the path has another spelling, such as `today`.
    canonical_path: str = ""
    # The part of the query that the summary depends on.
    query: str = ""
    # For readers without JavaScript.
    html: str = ""
