"""What a conforming service would know and do, worked out from the trace and the specs alone.

The model follows the subject where the protocol leaves a choice. It learns the rules from the kit's probes, the votes
from what Evaluation said, and the cards from what Policy was asked.
"""
