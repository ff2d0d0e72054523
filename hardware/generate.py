"""Writes the drawings, pictures and docs' tables from their sources: `python -m hardware.generate`."""

from pathlib import Path

import click

from dicebox import pins
from dicebox_sim.textfile import FileError
from hardware import DOCS, PICTURES, headers, printed, tables
from hardware.drawings import board, cardboard, loop, schematic, table, wiring

DRAWINGS = {
    "schematic": schematic.draw,
    "wiring": wiring.box,
    "breadboard": wiring.breadboard,
    "plugs": wiring.plugs,
    "board": board.draw,
    "measuring": loop.draw,
    "table-kakerlaloop": table.kakerlaloop,
    "table-kakerlakak": table.kakerlakak,
    "cardboard-box": cardboard.box,
    "cardboard-pod-and-gate": cardboard.pod_and_gate,
}


def texts() -> dict[Path, str]:
    """What each generated text file should hold."""
    wanted = {PICTURES / f"{name}.svg": draw() for name, draw in DRAWINGS.items()}
    for name, makers in tables.PAGES.items():
        page = (DOCS / name).read_text("utf-8")
        wanted[DOCS / name] = tables.fill(page, {mark: make() for mark, make in makers.items()})
    return wanted


def stale_texts() -> dict[Path, str]:
    return {
        path: text for path, text in texts().items() if not path.exists() or path.read_text("utf-8") != text
    }


def _write_meshes(folder: Path) -> None:
    printed.sizes()  # names a mistyped line more clearly than OpenSCAD does
    folder.mkdir(parents=True, exist_ok=True)
    for part in printed.PARTS:
        click.echo(f"Wrote {printed.write_mesh(part, folder)}")


def _refresh(check: bool) -> None:
    if faults := headers.faults(headers.signals(), pins.PWM_USES):
        raise click.ClickException("The pin map breaks its rules:\n  " + "\n  ".join(faults))
    stale = stale_texts()
    views = [view for view in printed.VIEWS if not printed.is_fresh(view)]
    if check and (stale or views):
        names = ", ".join(path.name for path in [*stale, *(view.path for view in views)])
        raise click.ClickException(f"Out of date: {names}. Run python -m hardware.generate")
    for path, text in stale.items():
        path.write_text(text, "utf-8", newline="\n")
        click.echo(f"Wrote {path}")
    for view in views:
        printed.write_picture(view)
        click.echo(f"Wrote {view.path}")


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file is out of date.")
@click.option(
    "--stl",
    type=click.Path(file_okay=False, path_type=Path),
    help="Instead, write the printable parts to this folder. It needs OpenSCAD.",
)
def main(check: bool, stl: Path | None) -> None:
    """Bring the drawings, pictures and tables up to date with the pin map, the parts list and the models."""
    if check and stl:
        raise click.UsageError("--check writes nothing, so it can't go with --stl.")
    try:
        if stl:
            _write_meshes(stl)
        else:
            _refresh(check)
    except (printed.RenderError, FileError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
