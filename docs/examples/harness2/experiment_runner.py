"""A host's runner, built on the reference. Replace its parts one at a time, and let the kit judge each change."""

from mse_ref.harness2 import ExperimentRunner, Lab, Monitor, artifact_hash

# The kit also judges a monitor, a lab and a hash function that it finds beside the runner.
__all__ = ["Lab", "Monitor", "Subject", "artifact_hash"]


class Subject(ExperimentRunner):
    def run(self, job, signal=None):
        result = super().run(job, signal)
        if result["gate"]["eligible"]:
            print(f"{result['jobId']}: the candidate {result['artifactHash'][:12]} is ready for review")
        return result
