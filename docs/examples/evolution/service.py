"""An evolution service that conforms. Override one method at a time, or put your own class here."""

from mse_ref.evolution import Evolution


class Subject(Evolution):
    capabilities = ("goal-outcomes", "legacy")
