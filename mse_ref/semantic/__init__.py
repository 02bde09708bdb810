"""Recall by meaning. It needs the extra `semantic`, but importing this package does not."""

from mse_ref.semantic.matcher import EmbeddingMatcher

__all__ = ["EmbeddingMatcher"]
