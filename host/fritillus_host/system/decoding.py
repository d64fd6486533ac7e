"""Text from a file that does not say how it is encoded."""

_SAVED_AS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def encoding_of(data: bytes) -> str:
    """Among those that spreadsheets and editors write."""
    import chardet  # slow to load

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_SAVED_AS, compat_names=False
    )["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found)
