"""`homestraight shots`: the director's camera analysis, from the command line."""

from __future__ import annotations

import json
from pathlib import Path

import click

from homestraight.commands import _track


@click.group("shots")
def command() -> None:
    """Analyse what each camera shows."""


command.add_command(_track.command)


@command.command()
@click.argument("scene_file", metavar="SCENE.json", type=click.Path(path_type=Path))
@click.argument("query_file", metavar="QUERY.json", type=click.Path(path_type=Path))
@click.option(
    "--method",
    type=click.Choice(["fast", "literal"]),
    default="fast",
    show_default=True,
    help="`literal` is the paper's own colour-blend procedure: slower, and less exact.",
)
def rank(scene_file: Path, query_file: Path, method: str) -> None:
    """Rank a scene's cameras by their likeness to an example shot, as JSON.

    The query may also be a glTF or GLB file that has a camera.
    """
    from homestraight.commands._headless import analysis_page
    from homestraight.shots.files import open_query, open_scene

    scene = open_scene(scene_file)
    query = open_query(query_file, scene)
    with analysis_page() as page:
        page.method = method
        answer = page.rank(scene, query)
    for warning in answer.pop("warnings"):
        click.echo(f"Warning: {warning}", err=True)
    click.echo(json.dumps(answer))
