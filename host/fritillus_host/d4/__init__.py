"""Read tetrahedral D4 with numerals from a photo.

`finding` points out what may be dice, `outlining` finds each one's faces, `numbering` reads and
checks their numerals, `sighting` pools several looks at a die, and `reader` decides whether to
answer. ONNX Runtime loads on first use.
"""

from fritillus_host.d4.reader import Reading, read

__all__ = ["Reading", "read"]
