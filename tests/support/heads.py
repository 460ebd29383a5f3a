"""Reads a page as a chat app or a search engine does, with no JavaScript."""

from html.parser import HTMLParser


class Head(HTMLParser):
    """`tags` has each meta's content by its name, and each link's address by its rel."""

    def __init__(self, client, address):
        super().__init__()
        self.response = client.get(address)
        self.status = self.response.status_code
        self.tags = {}
        self.feed(self.response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if name := given.get("property") or given.get("name") or given.get("rel"):
            self.tags[name] = given.get("content") or given.get("href")

    def handle_data(self, text):
        if self.lasttag == "title":
            self.tags.setdefault("title", text)

    def __getitem__(self, name):
        return self.tags.get(name)
