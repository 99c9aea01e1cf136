"""Reads the tables of findings, rule keys and options, whose rows are also Python calls."""

import re
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

Finding = namedtuple("Finding", "group constant id severity cause help remedy rule")
Key = namedtuple("Key", "constant name type choices meaning")
Command = namedtuple("Command", "constant word arguments summary example")
Option = namedtuple("Option", "constant name letter value choices commands meaning")
FINDINGS, KEYS, COMMANDS, OPTIONS, GROUPS = [], [], [], [], []


class Constants(dict):
    """An unknown name stands for itself."""

    def __missing__(self, name):
        return name


NAMES = Constants(
    NULL=None,
    CHOICES=lambda *choices: list(choices),
    FOR=lambda constant: 1 << [command.constant for command in COMMANDS].index(constant),
    ANY_COMMAND=-1,
    GROUP=GROUPS.append,
    FINDING=lambda *row: FINDINGS.append(Finding(GROUPS[-1], *row)),
    KEY=lambda *row: KEYS.append(Key(*row)),
    COMMAND=lambda *row: COMMANDS.append(Command(*row)),
    OPTION=lambda *row: OPTIONS.append(Option(*row)),
)
header = (ROOT / "include/config/config.h").read_text()
for name, choices in re.findall(r"#define (\w+) (CHOICES.*)", header):
    NAMES[name] = eval(choices, {}, NAMES)
for table in sorted(ROOT.glob("include/*/*.def")):
    rows = re.sub(r"(?ms)^/\*.*?\*/", "", table.read_text())
    exec(re.sub(r"(?m)^#define (\w+)", r"\1 =", rows), {}, NAMES)
