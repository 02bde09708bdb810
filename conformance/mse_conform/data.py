"""Where the scenarios and examples that ship with the kit are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent

SCENARIOS = _ROOT / "fixtures" / "scenarios"
EXAMPLES = _ROOT / "docs" / "examples"
