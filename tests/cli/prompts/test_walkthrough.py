"""The dialogues in docs/at-the-table.md are what the prompts really say."""

import re
import shutil

from referee import ROOT

TYPED = re.compile(r"^(?:\w+>|[^!\n]*[\])]:)(?: (.*))?$", re.MULTILINE)


def test_the_game_of_the_manual(type_into, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("LC_ALL", raising=False)
    shutil.copy(ROOT / "examples" / "at-the-table.yaml", "game.yaml")
    page = (ROOT / "docs" / "at-the-table.md").read_text(encoding="utf-8")
    dialogues = re.findall(r"```text\n\$ mazesolve (.*?)\n(.*?)```", page, re.DOTALL)
    assert len(dialogues) == 2
    for command, dialogue in dialogues:
        result = type_into(command.split(), *TYPED.findall(dialogue))
        output = re.sub(" +\n", "\n", result.stdout)
        assert re.fullmatch(".*".join(map(re.escape, dialogue.split("...\n"))), output, re.DOTALL)
