from textual.content import Content


def figures(pairs: dict[str, object]) -> Content:
    """Labels and their values, in a line."""
    return Content("   ").join(
        Content.assemble((f"{label} ", "$muted"), (str(value), "bold"))
        for label, value in pairs.items()
    )
