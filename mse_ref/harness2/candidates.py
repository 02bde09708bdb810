"""What a model may do to the files: replace the content of editable ones, and nothing else."""

from mse_ref.harness2.contract import fits, require, require_size
from mse_ref.harness2.ports import Files
from mse_ref.spec import Json


def apply_edit(current: Files, reply: Json, editable: tuple[str, ...]) -> Files:
    """Files that the reply leaves out keep their content. Raises ValueError for a reply that oversteps."""
    if not fits("model#/$defs/edit", reply):
        raise ValueError("`files` must map each path to the whole new content, as a string")
    edits: Files = reply.get("files", {})
    if not set(edits) <= set(editable):
        raise ValueError(f"only these paths may be edited: {', '.join(editable)}")
    return {**current, **edits}


def check_size(candidate: Files) -> None:
    require("candidate", candidate, "the candidate")
    require_size("files_bytes_max", candidate, "the candidate")
