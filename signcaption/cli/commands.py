"""Every command, as "module:attribute". A module is imported only when its command runs or help lists it."""

COMMANDS = {
    "run": "signcaption.cli.run:run",
    "caption": "signcaption.cli.caption:caption",
    "teach": "signcaption.cli.teach:teach",
    "signs": "signcaption.cli.signs:signs",
    "tune": "signcaption.cli.tune:tune",
    "config": "signcaption.cli.config:config",
    "status": "signcaption.cli.control:status",
    "pause": "signcaption.cli.control:pause",
    "resume": "signcaption.cli.control:resume",
    "undo": "signcaption.cli.control:undo",
    "camera": "signcaption.cli.control:camera",
    "zoom": "signcaption.cli.text:zoom",
    "transcript": "signcaption.cli.text:transcript",
    "stop": "signcaption.cli.control:stop",
    "setup": "signcaption.cli.setup:setup",
    "service": "signcaption.cli.service:service",
    "tray": "signcaption.cli.tray:tray",
    "doctor": "signcaption.cli.doctor:doctor",
}
