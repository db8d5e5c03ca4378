import typer

from tagbooth.commands.avatar import check, drafts, figures, people, runs

avatar = typer.Typer(help="Rigged 3D avatars.", no_args_is_help=True)
avatar.add_typer(drafts.app)
avatar.add_typer(figures.app)
avatar.add_typer(runs.app)
avatar.add_typer(people.app)
avatar.add_typer(check.app)
app = typer.Typer()
app.add_typer(avatar, name="avatar")
