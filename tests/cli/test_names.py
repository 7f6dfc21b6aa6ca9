"""Names from files stay text."""

import json
import os
import re

import numpy as np
import pytest
from conftest import DEVICE
from scenes import write_quads

NAME = "Tür 门🚪\"'\\%s%n{}##\x00\x1b[2J\r\n\t\x7f\x9b\u2028\u202e\u2066\u061c."
SHOWN = "Tür 门🚪\"'\\%s%n{}##" + r"\x00\x1b[2J\x0d\x0a\x09\x7f\u009b\u2028\u202e\u2066\u061c."
SHOWN_BY_READER = re.sub(r"\\x..", "?", SHOWN)
# A stray CSI, an overlong escape, a surrogate, a number past Unicode's end, and a character that is cut short.
BAD_BYTES = b"\x9b\xc0\x9b\xed\xa0\x80\xf4\x90\x80\x80\xe9\x97"
BAD_PATH = os.fsdecode(BAD_BYTES + b".gltf")
SHOWN_PATH = "".join(f"\\x{byte:02x}" for byte in BAD_BYTES) + ".gltf"


@pytest.fixture(autouse=True)
def scene(tmp_path):
    camera = {"name": NAME, "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
    nodes = [{"name": NAME, "mesh": 0, "translation": [0, 0, -3]}, {"name": NAME, "camera": 0}]
    write_quads(tmp_path / BAD_PATH, nodes, materials=[{"name": NAME}], cameras=[camera])


def assert_is_text(text):
    assert text.replace("\n", "").replace("\t", "").isprintable(), ascii(text)


def read_json(path):
    text = path.read_text("utf-8")
    assert_is_text(text)
    return json.loads(text)


def test_info_prints_escapes_and_its_json_keeps_the_value(cullis, tmp_path):
    result = cullis.run("info", BAD_PATH, "--json", "a.json")
    assert f"0\t{SHOWN}\tquad\t{SHOWN}\n" in result.stdout
    assert_is_text(result.stdout + result.stderr)
    report = read_json(tmp_path / "a.json")
    assert report["instances"] == [{"id": 0, "node_path": [NAME], "mesh": "quad", "materials": [NAME]}]
    assert report["cameras"] == [NAME]
    assert set(report["scene"].removesuffix(".gltf")) == {"\ufffd"}


def test_each_character_alone_in_a_name_keeps_its_value_in_json(cullis, tmp_path):
    names = [chr(code) for code in range(0xA0)]
    write_quads(tmp_path / "a.gltf", [{"name": name, "mesh": 0} for name in names])
    assert cullis.run("info", "a.gltf", "--json", "a.json").returncode == 0
    assert [row["node_path"] for row in read_json(tmp_path / "a.json")["instances"]] == [[name] for name in names]


def test_bench_names_its_scene_as_text(cullis, tmp_path):
    result = cullis.run("bench", BAD_PATH, "--size", "8x8", "--frames", "0", "--json", "a.json", "--device", DEVICE)
    assert_is_text(result.stdout + result.stderr)
    assert read_json(tmp_path / "a.json")["scene"].endswith("\ufffd.gltf")


def test_saved_cameras_keep_their_names(cullis, tmp_path):
    camera = {"name": NAME, "size": [8, 8], "world_from_camera": np.eye(4).tolist(), "ortho_height": 2}
    (tmp_path / "in.json").write_text(
        json.dumps({"version": 1, "axes": "opengl", "pixel_centre": 0, "cameras": [camera]})
    )
    options = ["--cameras", "in.json", "--save-cameras", "out.json", "--depth", "d.npy", "--device", DEVICE]
    assert cullis.run("capture", BAD_PATH, *options).stderr == ""
    assert read_json(tmp_path / "out.json")["cameras"][0]["name"] == NAME


@pytest.mark.parametrize(
    ("arguments", "more", "words"),
    [
        (["info", "gone" + BAD_PATH], {}, SHOWN_PATH),
        (["check", BAD_PATH, "--camera", "other"], {}, f"'{SHOWN}'"),
        (["info", "a.gltf"], {"extensionsRequired": [NAME]}, SHOWN_BY_READER),
        (["info", "a.gltf", "--scene", "other"], {"scenes": [{"name": NAME}]}, SHOWN_BY_READER),
        (["info", "a.gltf"], {"buffers": [{"byteLength": 80, "uri": "%1b%9b.bin"}]}, ".bin"),
    ],
)
def test_an_error_stays_one_whole_line_of_text(cullis, tmp_path, arguments, more, words):
    write_quads(tmp_path / "a.gltf", [{"mesh": 0}], **more)
    result = cullis.run(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert words in result.stderr
    assert_is_text(result.stderr)
