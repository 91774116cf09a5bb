"""The live preview: bytes to HTTP."""
