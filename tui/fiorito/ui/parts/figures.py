from textual.content import Content


def figures(pairs: dict[str, object]) -> Content:
    """Labels and their values, in a line."""
    return Content("   ").join(
        Content.assemble((f"{label} ", "$muted"), (str(value), "bold"))
        for label, value in pairs.items()
    )


def figure_rows(pairs: dict[str, object], width: int) -> Content:
    """Labels and their values, one to a line, with the values at the right."""
    return Content("\n").join(
        Content.assemble(
            (f"{label} ", "$muted"), (str(value).rjust(width - len(label) - 1), "bold")
        )
        for label, value in pairs.items()
    )
