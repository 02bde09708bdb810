"""Ways to reach a subject from the kit's side."""
