"""The tables of findings, rule keys and options, as the compiler reads them."""

import json
import subprocess
from types import SimpleNamespace

from support import PROGRAM

PRINTED = subprocess.check_output(PROGRAM.parent / "print_tables").splitlines()
ROWS = [SimpleNamespace(**json.loads(line)) for line in PRINTED]
FINDINGS, KEYS, COMMANDS, OPTIONS, (CHOICES,) = (
    [row for row in ROWS if row.table == name]
    for name in ("findings", "keys", "commands", "options", "choices")
)
