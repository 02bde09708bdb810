version: 1
# Names the format of journals and snapshots.
tag: dsh.harness2/v1
# The revision of google-research/harness2 that the protocol follows. It enters every configuration hash.
upstream_revision: 1cfe254e8d25b15f37048c3730134686abe60335
# What a snapshot says that its results are good for.
scope: isolated-experiments-only
# The token that stands for each mode in stage labels.
modes: {parallel: agg, sequential: seq}
