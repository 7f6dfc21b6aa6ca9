import json

import pytest
from conftest import DEVICE
from scenes import write_receding_quad

BENCH = ["bench", "a.gltf", "--size", "16x16", "--device", DEVICE]


@pytest.fixture
def old(cullis, tmp_path):
    write_receding_quad(tmp_path / "a.gltf")
    assert cullis.run(*BENCH, "--json", "old.json").returncode == 0
    return json.loads((tmp_path / "old.json").read_text())


def compare(cullis, old, *options):
    (cullis.folder / "old.json").write_text(json.dumps(old))
    return cullis.run(*BENCH, "--baseline", "old.json", *options)


def test_it_prints_the_change_of_each_pass_though_one_side_lacks_some(cullis, tmp_path, old):
    del old["passes"]["clear"]
    old["passes"]["shade"]["median"] = 2
    old["passes"]["bloom\x1b"] = {"median": 1}
    result = compare(cullis, old, "--json", "new.json")
    assert (result.returncode, result.stderr) == (0, "")

    rows = {name: cells for name, *cells in map(str.split, result.stdout.split("change\n")[1].splitlines())}
    now = {name: spread["median"] for name, spread in json.loads((tmp_path / "new.json").read_text())["passes"].items()}
    assert list(rows) == ["gpu_ms", *now, "bloom\\x1b", "cpu_ms"]
    assert rows["shade"] == ["2.000", f"{now['shade']:.3f}", f"{now['shade'] / 2 - 1:+.1%}"]
    assert rows["clear"] == ["-", f"{now['clear']:.3f}", "-"]
    assert rows["bloom\\x1b"] == ["1.000", "-", "-"]
    assert rows["deform"] == ["0.000", "0.000", "-"]


def test_it_warns_of_each_way_in_which_the_runs_differ(cullis, old):
    old |= {"scene": "b.gltf", "device": "abacus", "size": [8, 8], "samples": 1}
    old["switches"] |= {"culling": "off", "bloom": "on"}
    result = compare(cullis, old)
    assert result.returncode == 0
    warnings = result.stderr.splitlines()
    assert [line.split()[2] for line in warnings] == ["scene", "device", "size", "samples", "culling", "bloom"]
    assert warnings[4] == 'cullis: warning: culling is "full", and in the baseline "off"'


def test_it_warns_of_another_camera_and_of_what_is_left_out(cullis, old):
    old["view"] |= {"camera": "wide", "only": ["door"]}
    result = compare(cullis, old, "--eye=0,0,1", "--section=y<-9", "--animation=none", "--frames=0:7", "--hide=*")
    assert result.stderr.splitlines() == [
        'cullis: warning: animation is "none", and in the baseline not stated',
        "cullis: warning: eye is [0.0,0.0,1.0], and in the baseline not stated",
        "cullis: warning: section is [0.0,-1.0,0.0,9.0], and in the baseline not stated",
        'cullis: warning: hide is ["*"], and in the baseline not stated',
        'cullis: warning: camera is not stated, and in the baseline "wide"',
        'cullis: warning: only is not stated, and in the baseline ["door"]',
    ]


def test_only_a_slowdown_past_the_limit_fails(cullis, old):
    fast, slow = (old | {"gpu_ms": {"median": median}} for median in (1e-9, 1e9))
    assert compare(cullis, slow, "--max-slowdown", "0").returncode == 0
    assert compare(cullis, fast, "--max-slowdown", "1e30").returncode == 0
    result = compare(cullis, fast, "--max-slowdown", "5%")
    assert result.returncode == 1
    assert result.stderr.endswith("slower than the baseline's, and 5% is allowed\n")


def test_what_is_no_report_is_refused_before_any_timing(cullis, old):
    for damaged, words in [
        (old | {"version": 2}, "version 2"),
        ({"version": 1, "devices": []}, "not a report"),
        (old | {"gpu_ms": {"median": 0}}, "no time"),
        (old | {"passes": {"shade": {"median": "1"}}}, 'shade: "median" must be a number'),
    ]:
        result = compare(cullis, damaged)
        assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert words in result.stderr
