"""Running docgen in a scratch project, and reading what it wrote."""

import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner
from markdown_it import MarkdownIt

from docgen.cli import main

REPOSITORY = Path(__file__).parent.parent
DOCGEN = [sys.executable, "-m", "docgen"]
DRAFT4, DRAFT7 = "http://json-schema.org/draft-04/schema#", "http://json-schema.org/draft-07/schema#"
STRING, INTEGER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


def obj(required=(), closed=False, **properties):
    schema = {"type": "object", "properties": properties}
    return (
        schema
        | ({"required": list(required)} if required else {})
        | ({"additionalProperties": False} if closed else {})
    )


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def catalog(*entries):
    """Each entry is an id, or an id with its other keys."""
    pairs = [(entry, {}) if isinstance(entry, str) else entry for entry in entries]
    return {"contracts": [{"id": name, "version": "1.0.0", "schema": f"{name}.v1.json"} | keys for name, keys in pairs]}


class Row(NamedTuple):
    name: str
    type: str
    required: str
    description: str
    constraints: str


class Page(HTMLParser):
    """The text of a page and of each element with an id, its rows, links and tags. Markdown is read as GitHub would."""

    _VOID = frozenset({"br", "hr", "input", "link", "meta", "wbr"})
    _BLOCKS = frozenset({"br", "dd", "div", "dt", "h1", "h2", "h3", "li", "p", "pre", "td", "th"})

    def __init__(self, path):
        super().__init__()
        self.source = source = path.read_text(encoding="utf-8")
        if path.suffix == ".md":
            source = MarkdownIt().enable(["table", "strikethrough"]).render(source.split("\n---\n", 1)[1])
        self.rows, self.by_id, self.ids, self.links, self.tags = [], {}, [], [], []
        self._pieces, self._open, self._cells = [], [], []
        self.feed(source)
        self.text = self._since(0)

    def row(self, name):
        return next(row for row in self.rows if row.name == name)

    def link(self, label):
        return next((address for words, address in self.links if words == label), None)

    @property
    def rules(self):
        return [text for anchor, text in self.by_id.items() if anchor.startswith("rule-")]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._pieces.append(" " * (tag in self._BLOCKS))
        if tag not in self._VOID:
            self._open.append((tag, dict(attrs), len(self._pieces)))

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)
        if tag not in self._VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, _):
        tag, attrs, start = self._open.pop()
        self._pieces.append(" " * (tag in self._BLOCKS))
        if "id" in attrs:
            self.ids.append(attrs["id"])
            self.by_id[attrs["id"]] = self._since(start)
        if tag == "a":
            self.links.append((self._since(start), attrs["href"]))
        elif tag == "td":
            self._cells.append(self._since(start))
        elif tag == "tr":
            self.rows += [Row(*self._cells)] if len(self._cells) == 5 else []
            self._cells = []

    def handle_data(self, data):
        self._pieces.append(data)

    def _since(self, start):
        return " ".join("".join(self._pieces[start:]).split())


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, files, folder="schemas"):
        """Text and bytes as they are; any other value as JSON."""
        for name, content in files.items():
            path = self.root / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            content = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def settings(self, text):
        return self.write({"docgen.toml": text}, ".")

    def copy_example(self):
        shutil.copytree(REPOSITORY / "schemas", self.root / "schemas")

    def edit(self, name, change):
        value = json.loads((self.root / "schemas" / name).read_bytes())
        change(value)
        return self.write({name: value})

    def run(self, *arguments, **options):
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    def build(self, *arguments):
        result = self.run("build", *arguments)
        assert result.exit_code == 0, result.output
        return self

    def refusal(self, *arguments, status=1):
        result = self.run(*arguments or ["build"])
        assert result.exit_code == status, result.output
        return result.output

    def findings(self, *arguments, code=None):
        found = json.loads(self.run("check", "--format", "json", *arguments).stdout)["findings"]
        return [
            each for each in found if each["code"] == code or not (code or each["code"] in ("no-site", "no-fixtures"))
        ]

    def page(self, name):
        return Page(self.root / "site" / (name if "/" in name else f"contracts/{name}"))

    def page_of(self, schema, suffix=".html"):
        return self.write({"it.json": schema}).build().page("it" + suffix)

    def reasons(self, contract):
        """For each rejected example, its reasons, each with the text of what it links to."""
        source, found = self.page(f"{contract}.md").source, {}
        for name, body in re.findall(r"^### Rejected: (.+)\n\n((?:- .*\n)+)", source, re.MULTILINE):
            parts = re.findall(r"^- \[(.*?)\]\((\S+?)#(\S+?)\)(.*)", body, re.MULTILINE)
            found[name] = [(start + rest, self.page(file).by_id[anchor]) for start, file, anchor, rest in parts]
        return found

    def snapshot(self, folder="site"):
        files = (path for path in (self.root / folder).rglob("*") if path.is_file())
        return {path.relative_to(self.root / folder).as_posix(): path.read_bytes() for path in files}

    def git(self, *arguments, check=True):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.run(
            ["git", *identity, *arguments], cwd=self.root, check=check, capture_output=True, text=True
        )

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--message=state")
        return self
