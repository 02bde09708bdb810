"""A contract for import-linter, whose own ones see circles only between siblings."""

from graphlib import CycleError, TopologicalSorter

from importlinter import Contract, ContractCheck, output


class NoCircle(Contract):
    """Imports inside functions, and those for type checking, count too."""

    def check(self, graph, verbose):
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"circle": error.args[1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error(" imports ".join(reversed(check.metadata["circle"])))
