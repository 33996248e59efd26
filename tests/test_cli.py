import json
import subprocess
import sys
from pathlib import Path

import pytest

from rasa_ctxres import CtxresError
from rasa_ctxres.cli import main
from rasa_ctxres.files import read_lines
from tests.helpers import as_row

FOLLOW_UP = as_row("故宫几点开门", "八点半。", "门票多少钱")
COMPLETE = as_row("故宫几点开门", "八点半。", "转人工")
LINES = [json.dumps(row, ensure_ascii=False) for row in (FOLLOW_UP, COMPLETE)]


@pytest.fixture
def run(tmp_path, capsys):
    def call(command, content, *options):
        path = tmp_path / "input.jsonl"
        if isinstance(content, list):
            content = "\n".join(map(json.dumps, content))
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main([command, str(path), *options])
        return status, *capsys.readouterr()

    return call


def rewrites(output):
    return [json.loads(line)["rewrite"] for line in output.splitlines()]


def test_the_script_reads_standard_input_and_prints_only_resolutions():
    script = Path(sys.executable).with_name("ctxres")
    done = subprocess.run([script, "rewrite", "-"], input="\n".join(LINES).encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rewrites(done.stdout.decode()) == ["故宫门票多少钱", "转人工"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_files_as_windows_saves_them(run, encoding):
    content = "\r\n\r\n".join(LINES).replace('"user"', '"User"').encode(encoding)
    assert rewrites(run("rewrite", content)[1]) == ["故宫门票多少钱", "转人工"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("{", "not JSON"),
        ("[]", "expected a JSON object"),
        ('{"history": []}', '"message" must be a string'),
        ('{"message": "x"}', '"history" is missing'),
        ('{"history": ["hi"], "message": "x"}', '"history" must be a list'),
        ('{"history": [{"speaker": "agent", "text": "x"}], "message": "x"}', "'user' or 'bot'"),
    ],
)
def test_a_broken_line_is_named(run, line, complaint):
    status, output, errors = run("rewrite", f"{LINES[0]}\n{line}")
    assert (status, output) == (2, "")
    assert "line 2" in errors and complaint in errors


@pytest.mark.parametrize(
    ("options", "complaint"),
    [(["--language", "fr"], "use one of: en, zh"), (["--model", "nowhere"], "'nowhere'")],
)
def test_a_wrong_model_is_named(run, options, complaint):
    status, _, errors = run("rewrite", [FOLLOW_UP], *options)
    assert status == 2 and complaint in errors


CASES = [
    {**FOLLOW_UP, "id": "right", "kind": "ellipsis", "rewrite": "故宫的门票多少钱", "must": ["故宫"]},
    {**FOLLOW_UP, "id": "wrong", "kind": "pronoun", "rewrite": "天坛门票多少钱"},
    {**COMPLETE, "id": "kept", "kind": "keep"},
]


def test_test_gives_the_figures_the_kinds_and_the_failures(run):
    status, output, _ = run("test", CASES)
    words = " ".join(output.split())
    assert status == 0
    assert "fixed 50.0% (1/2) changes right 50.0% (1/2) kept 100.0% (1/1)" in words
    assert "ellipsis 100.0% (1/1)" in words and "pronoun 0.0% (0/1)" in words
    assert "FAIL wrong" in words and "FAIL right" not in words


@pytest.mark.parametrize(
    ("limits", "status"),
    [("--min-fixed 50 --min-kept 100", 0), ("--min-fixed 51", 1), ("--min-changes-right 60", 1)],
)
def test_limits_set_the_exit_status(run, limits, status):
    assert run("test", CASES, *limits.split())[0] == status


def test_a_limit_on_an_unmeasured_figure_fails(run):
    assert run("test", CASES[:1], "--min-kept", "90")[0] == 1


def test_explain_shows_the_gap_its_candidates_and_the_decision(run):
    output = run("explain", [FOLLOW_UP])[1]
    assert "[]门票多少钱" in output and "故宫  (turn -2)" in output and "\napplied: confidence" in output
    assert "not applied (unsure)" in run("explain", [FOLLOW_UP], "--threshold", "1")[1]
    assert "not applied (complete)" in run("explain", CASES, "--id", "kept")[1]
    assert "--id" in run("explain", CASES)[2]


def test_explain_takes_turns_as_arguments(capsys):
    assert main(["explain", "故宫几点开门", "八点半。", "它在哪"]) == 0
    assert "result: 故宫在哪" in capsys.readouterr().out


def test_generated_cases_can_be_tested(run):
    status, cases, _ = run("generate", "北京有什么好吃的\n上海明天下雨吗\n葡萄酒放久了还能喝吗\n")
    assert status == 0 and len(cases.splitlines()) == 6
    assert "/3)" in run("test", cases)[1]


def test_a_line_in_another_encoding_is_reported(tmp_path):
    path = tmp_path / "mixed.txt"
    path.write_bytes("北京天气\n上海天气\n".encode() + "广州天气\n".encode("gb18030"))
    with pytest.raises(CtxresError, match="line 3: not text"):
        list(read_lines(path))
