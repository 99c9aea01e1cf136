"""Writes the schema's lists, the completions, and the lists of the man page and the docs from the
tables. `make generate` runs it, and a test fails while any of them is out of date."""

import json
import re

import findings_page
from support import ROOT
from tables import CHOICES, COMMANDS, FINDINGS, KEYS, OPTIONS

WORDS = " ".join(command.word for command in COMMANDS if command.word)
VALUE_SCHEMAS = {
    "VALUE_ANSWER": {"type": "boolean"},
    "VALUE_WAVE": {"$ref": "#/definitions/wave"},
    "VALUE_ANNOTATIONS": {"$ref": "#/definitions/annotations"},
    "VALUE_LABELS": {"$ref": "#/definitions/annotations"},
    "VALUE_MATCH": {"$ref": "#/definitions/match"},
    "VALUE_TEXTS": {"$ref": "#/definitions/texts"},
}


def capital(text):
    return text[0].upper() + text[1:]


def schema(text):
    root = json.loads(text)
    definitions = root["definitions"]
    definitions["finding"]["enum"] = [finding.id for finding in FINDINGS]
    root["properties"]["engine"]["enum"] = CHOICES.engines
    root["properties"]["operation"]["enum"] = CHOICES.operations
    keys = {key: {"$ref": "#/definitions/match"} for key in ("match", "except")}
    for key in KEYS:
        values = {"enum": key.choices} if key.choices else VALUE_SCHEMAS[key.type]
        keys[key.name] = {"description": f"{key.meaning}.", **values}
    definitions["rule"]["properties"] = keys
    return json.dumps(root, indent=2) + "\n"


def spellings(option):
    return [f"-{option.letter}", option.name] if option.letter else [option.name]


def bash(_):
    cases = [
        f"\t{' | '.join(spellings(o))}) words='{' '.join(o.choices)}' ;;"
        for o in OPTIONS
        if o.choices
    ]
    yield from ["# shellcheck shell=bash", "_hook2wave() {"]
    yield "\tlocal current=${COMP_WORDS[COMP_CWORD]} words="
    yield from ["", "\tcase ${COMP_WORDS[COMP_CWORD - 1]} in", *cases, "\tcmp) words=generate ;;"]
    yield from ["\t*)", "\t\tif [[ $current == -* ]]; then"]
    yield f"\t\t\twords='{' '.join(option.name for option in OPTIONS)}'"
    yield from ["\t\telif ((COMP_CWORD == 1)); then", f"\t\t\twords='{WORDS}'", "\t\tfi", "\t\t;;"]
    yield from ["\tesac", '\tmapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")', "}"]
    yield "complete -o default -F _hook2wave hook2wave"


def gist(option):
    return re.sub("[]['$]", "", re.split("[;:,]", option.meaning)[0])


def fish(_):
    yield f"complete -c hook2wave -n __fish_use_subcommand -a '{WORDS}'"
    yield "complete -c hook2wave -n '__fish_seen_subcommand_from cmp' -f -a generate"
    for o in OPTIONS:
        short = f" -s {o.letter}" if o.letter else ""
        value = {None: "", "FILE": " -r", "DIR": " -r"}.get(o.value, " -x")
        choices = f" -a '{' '.join(o.choices)}'" if o.choices else ""
        yield f"complete -c hook2wave{short} -l {o.name[2:]}{value}{choices} -d '{gist(o)}'"


def zsh(_):
    yield from ["#compdef hook2wave", "", "_arguments -s \\"]
    for o in OPTIONS:
        action = {"FILE": "_files", "DIR": "_files -/"}.get(o.value, "")
        action = f"({' '.join(o.choices)})" if o.choices else action
        value = f":value:{action}" if o.value else ""
        repeats = "*" if "repeatable" in o.meaning else ""
        yield from (f"  '{repeats}{name}[{gist(o)}]{value}' \\" for name in spellings(o))
    yield f"""  '1: :{{_alternative "commands:command:({WORDS})" "files:file:_files"}}' \\"""
    yield "  '*: :{if (( ${words[(I)cmp]} )); then compadd generate; else _files; fi}'"


def synopsis(option):
    value = "|".join(option.choices) if option.choices else option.value
    return ", ".join(spellings(option)) + (f" {value}" if value else "")


def meaning(option):
    names = [c.word or "a rewrite" for i, c in enumerate(COMMANDS) if option.commands >> i & 1]
    return capital(option.meaning) + (f" (for {', '.join(names)})" if option.commands > 0 else "")


def roff(entries):
    for name, text in entries:
        yield from (".TP", f".B {name}".replace("-", "\\-"), f"{text}.".replace("-", "\\-"))


def table(*rows):
    for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]:
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"


def call(command):
    return " ".join(filter(None, ["hook2wave", command.word, command.arguments]))


LISTS = {
    "finding index": findings_page.index,
    "findings": findings_page.entries,
    "man commands": lambda: roff((call(c), capital(c.summary)) for c in COMMANDS),
    "man options": lambda: roff((synopsis(o), meaning(o)) for o in OPTIONS),
    "commands": lambda: table(
        ["Command", "Does"], *([f"`{call(c)}`", capital(c.summary)] for c in COMMANDS)
    ),
    "options": lambda: table(
        ["Option", "Meaning"], *([f"`{synopsis(o)}`", meaning(o)] for o in OPTIONS)
    ),
    "rule keys": lambda: table(
        ["Key", "Meaning"],
        *(
            [f"`{k.name}`", k.meaning + (": `" + "`, `".join(k.choices) + "`" if k.choices else "")]
            for k in KEYS
        ),
    ),
}


def page(text):
    """Fills in what stands between a "generated: NAME" comment and the next "end" comment."""

    def fill(match):
        lines = LISTS[match[2]]()
        return "\n".join([match[1], *lines, match[3]])

    return re.sub(r"(?m)^(\S+ generated: ([a-z ]*[a-z]).*)\n(?s:.*?)^(\S+ end\b.*)", fill, text)


WRITERS = {
    "config/schema.json": schema,
    "config/completions/hook2wave.bash": bash,
    "config/completions/hook2wave.fish": fish,
    "config/completions/_hook2wave": zsh,
    **{f"docs/{name}": page for name in ("hook2wave.1", "commands.md", "config.md", "findings.md")},
}


def generated(name):
    result = WRITERS[name]((ROOT / name).read_text())
    return result if isinstance(result, str) else "".join(f"{line}\n" for line in result)


if __name__ == "__main__":
    for name in WRITERS:
        (ROOT / name).write_text(generated(name))
