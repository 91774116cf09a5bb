"""Bytes to disk, or bytes compared with the disk."""
