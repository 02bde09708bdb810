"""The role-neutral runner: cases in, traces through checks, events out."""
