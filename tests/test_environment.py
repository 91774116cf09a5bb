"""Jinja's set-up: escaping, and the compiled templates that are kept between runs."""

import random
import tempfile

import jinja2
import pytest
from markupsafe import Markup

from docgen.render.environment import Environment


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    return folder


def test_values_are_escaped_just_as_jinja_escapes_them():
    source = "{% macro bold(x) %}<b>{{ x }}</b>{% endmacro %}{% set y %}{{ x }}{% endset %}{{ x }}{{ y }}{{ bold(x) }}"
    ours = Environment(jinja2.DictLoader({"page.html": source})).get_template("page.html")
    plain = jinja2.Template(source, autoescape=True)
    rng = random.Random(1)
    texts = ["".join(rng.choices("a é&<>\"'\n", k=rng.randrange(4))) for _ in range(200)]
    for value in [*texts, *map(Markup, texts), 1, None, ["<"]]:
        assert ours.render(x=value) == plain.render(x=value)


def test_kept_templates_give_the_same_bytes_without_being_compiled(example, temporary_folder, monkeypatch):
    example.build("-o", "first")
    assert list(temporary_folder.rglob("docgen-*.cache"))
    monkeypatch.setattr(Environment, "compile", None)
    example.build("-o", "second")
    assert example.snapshot("second") == example.snapshot("first")


def test_an_edited_template_is_compiled_again(project, temporary_folder):
    project.write({"a.json": {}}).settings('templates = "theme"')
    for words in ("one", "two"):
        project.write({"404.html": words}, "theme").build()
        assert (project.root / "site/404.html").read_text() == words


def test_a_kept_template_takes_the_filters_of_today(temporary_folder):
    for change, wanted in ((str.upper, "AB AB!"), (str.title, "Ab Ab!")):
        environment = Environment(jinja2.DictLoader({"page.html": "{{ 'ab' | change }} {{ 'ab' | change ~ '!' }}"}))
        environment.filters["change"] = change
        assert environment.get_template("page.html").render() == wanted


def test_a_build_needs_no_temporary_folder(example, temporary_folder):
    example.build("-o", "first")
    temporary_folder.rename(temporary_folder.with_name("gone"))
    example.build("-o", "second")
    assert example.snapshot("second") == example.snapshot("first")
