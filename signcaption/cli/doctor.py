"""`signcaption doctor`: checks everything that a meeting depends on."""

from collections.abc import Iterator

import click

from signcaption.doctor.finding import Finding, Verdict

_COLOURS = {Verdict.OK: "green", Verdict.WARN: "yellow", Verdict.FAIL: "red"}


@click.command()
@click.option("--no-webcam", is_flag=True, help="Leave the webcam off, and skip the checks that need it.")
def doctor(no_webcam: bool) -> None:
    """Check the webcam, light, driver, model and speed."""
    failed = False
    for finding in _findings(with_webcam=not no_webcam):
        verdict = click.style(f"{finding.verdict:4}", fg=_COLOURS.get(finding.verdict))
        click.echo(f"{verdict}  {finding.subject:14}  {finding.found}")
        if finding.fix:
            click.echo(f"{'':22}{finding.fix}")
        failed |= finding.verdict is Verdict.FAIL
    if failed:
        raise click.exceptions.Exit(1)


def _findings(with_webcam: bool) -> Iterator[Finding]:
    from signcaption.doctor.computer import check_computer, check_software
    from signcaption.doctor.picture import check_picture

    yield from check_computer()
    software = list(check_software())
    yield from software
    if any(finding.verdict is Verdict.FAIL for finding in software):
        yield Finding(Verdict.SKIP, "Webcam", "Checked once the settings and the model work.")
    elif with_webcam:
        click.echo(
            "Sit as in a meeting and hold both hands up. The webcam is on for a few seconds, "
            "with no captions, and no picture is kept.",
            err=True,
        )
        yield from check_picture()
