"""Static docs for versioned JSON Schema contracts.

>>> result = docgen.load("schemas").validate("agents.step@1", value)
>>> result.valid, [(error.path, error.message) for error in result.errors]
"""

from docgen.api import Contracts, Result, Violation, load
from docgen.findings import DocgenError, InputError, UsageError

__all__ = ["Contracts", "DocgenError", "InputError", "Result", "UsageError", "Violation", "load"]
