"""Tables without a full grid. Geometry proposes, and small models decide."""
