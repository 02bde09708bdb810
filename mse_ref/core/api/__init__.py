"""The typed Python face of the core. Each method hands its own arguments, `locals()`, to one operation."""
