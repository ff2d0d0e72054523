"""The command reference, from the commands' own help."""

from collections.abc import Iterator

import click

from dicebox_host.cli import main

_HEAD = """# Commands

This page is the commands' own `--help`, gathered by `make docs`. A command exits with 0 when it has done its
job, 1 when it could not or a check failed, and 2 when a file or an option is wrong.
"""


def _sections(command: click.Command, name: str, parent: click.Context | None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            if found := command.get_command(context, each):
                yield from _sections(found, each, context)


def reference() -> str:
    return "\n".join([_HEAD, *_sections(main, "dicebox", None)])
