"""Working out which bytes of a file change, and checking that nothing else does."""
