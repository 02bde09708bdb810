"""Reading what the kit's own drivers note of the subject's lines.

They keep a `.ran` file for each source file that was loaded: a character for each line, a line feed, and the path.
The character is `+` for a line that ran, `-` for one that did not, and a space where there is no code.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from mse_conform.attach.target import Target
from mse_conform.child.binding import up_to_the_root
from mse_conform.child.lines import FOLLOW_LINES, NOT_RUN, RUN
from mse_conform.runner.lines import SourceFile, without_secrets
from mse_conform.runner.masking import Masker


def following(target: Target, scratch: Path) -> dict[str, str]:
    """The driver's variable. A subject's own code is in its repository, or in the copy that it runs from."""
    (scratch / "lines").mkdir(exist_ok=True)
    given = next((path for path in target.paths if os.path.exists(path)), Path()).absolute()
    places = dict.fromkeys((Path(os.path.normpath(given)), given.resolve()))
    roots = [up_to_the_root(place if place.is_dir() else place.parent)[-1] for place in places]
    return {FOLLOW_LINES: "\n".join([str(scratch / "lines"), *(os.path.join(root, "") for root in (scratch, *roots))])}


def followed(target: Target, scratch: Path, original: Callable[[str], str]) -> Iterator[SourceFile]:
    masker = Masker(target.secrets)
    for file in sorted(scratch.glob("lines/*.ran")):
        with suppress(OSError):  # The subject may have made a module and removed it again.
            marks, _, path = file.read_bytes().partition(b"\n")
            texts = Path(os.fsdecode(path)).read_text("utf-8-sig", "replace").split("\n")
            rows = enumerate(zip(marks, texts, strict=False), 1)
            missed = {line: without_secrets(text, masker.said) for line, (mark, text) in rows if mark == NOT_RUN}
            if total := marks.count(RUN) + len(missed):
                yield SourceFile(masker.whole(original(os.fsdecode(path))), total, missed)
