"""Every command, as "module:attribute". A module is imported only when its command runs or help lists it."""

COMMANDS = {
    "run": "signcaption.cli.run:run",
    "caption": "signcaption.cli.caption:caption",
    "config": "signcaption.cli.config:config",
}
