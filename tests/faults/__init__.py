"""The mutants that the kit does not ship, a package for each role: `mse-conform mutants ROLE --also tests.faults`."""

from mse_conform.mutants.registry import mutants_of


def every_mutant(role):
    return mutants_of(role, __name__)
