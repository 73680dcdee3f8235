"""Other programs read what `puz draw` writes."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

LESSON = Path(__file__).with_name("lesson.puz")


def test_graphviz_accepts_the_dot_and_keeps_its_text(puz: Callable[..., str]) -> None:
    dot = puz("draw", LESSON, "--format", "dot", "--filter", "script")
    done = subprocess.run(
        ["dot", "-Tjson"], input=dot, capture_output=True, encoding="utf-8", check=True
    )
    graph = json.loads(done.stdout)
    assert done.stderr == ""
    assert len(graph["objects"]) == 2
    [edge] = graph["edges"]
    drawn = [step["text"] for step in edge["_ldraw_"] if "text" in step]
    assert drawn == ["</noscript><img src=x> &amp; \\N"]


def test_the_svg_is_xml_and_keeps_its_text(puz: Callable[..., str]) -> None:
    svg = ElementTree.fromstring(puz("draw", LESSON))
    assert "</script><b>" in svg.itertext()
