"""Reads HTML back, for tests that need no browser."""

from html.parser import HTMLParser

VOID = {"br", "img", "input", "meta"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.order, self.attributes, self.open, self.pieces = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag not in VOID:
            self.open.append(len(self.order))
        self.order.append(tag)
        self.attributes += [(tag, name) for name, _ in attributes]

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.order[self.open.pop()] == tag

    def handle_data(self, text):
        self.pieces.append((tuple(self.open), text))

    @property
    def tags(self):
        return set(self.order)

    def texts(self, tag):
        """The text of each element of a kind."""
        found = {index: "" for index, each in enumerate(self.order) if each == tag}
        for around, text in self.pieces:
            for index in found.keys() & around:
                found[index] += text
        return list(found.values())

    def outside(self, tag):
        return "\n".join(text for around, text in self.pieces if all(self.order[index] != tag for index in around))
