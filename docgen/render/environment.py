"""Jinja, as it is set up for our templates and the user's."""

import re
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_SPECIAL_IN_HTML = re.compile(r"""[&<>"']""")


def escaped(value: object) -> str:
    """What `{{ value }}` writes in HTML. Jinja's own makes a new `Markup` of every value, which is slow."""
    if type(value) is Markup or (type(value) is str and not _SPECIAL_IN_HTML.search(value)):
        return value
    return escape(value)


class _CodeGenerator(CodeGenerator):
    def visit_Template(self, node: jinja2.nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escaped as escape")

    def _output_child_to_const(self, node: jinja2.nodes.Expr, frame: Frame, finalize: Any) -> str:
        """Kept code must not hold what a filter gave, since the next version of the filter may give another text."""
        if isinstance(node, jinja2.nodes.Filter) or node.find(jinja2.nodes.Filter):
            raise jinja2.nodes.Impossible
        return super()._output_child_to_const(node, frame, finalize)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Kept in a temporary folder that only the user can read. Compiling them is a quarter of a small build."""

    def __init__(self) -> None:
        super().__init__(pattern="docgen-%s.cache")
        self._compiler = jinja2.__version__ + Path(__file__).read_text("utf-8")

    def get_source_checksum(self, source: str) -> str:
        """The code also depends on the version of Jinja, and on all that this file tells it."""
        return super().get_source_checksum(self._compiler + source)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


class Environment(jinja2.Environment):
    code_generator_class = _CodeGenerator

    def __init__(self, loader: jinja2.BaseLoader) -> None:
        super().__init__(
            loader=loader,
            autoescape=jinja2.select_autoescape(["html", "xml"], default_for_string=False),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            # A plain dict, where the default takes a lock at each look-up.
            cache_size=-1,
            # Folding constants takes longer than it saves.
            optimized=False,
        )
        # A machine may have no temporary folder that is safe to use.
        with suppress(OSError, RuntimeError):
            self.bytecode_cache = _CompiledTemplates()

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own is a chain of maps, which is slow to copy into the context of every page."""
        return {**self.globals, **(d or {})}
