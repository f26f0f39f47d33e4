"""The HTML report. It is well-formed XML too, which these tests use to read it."""

import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import amplane

MINUS = "\N{MINUS SIGN}"
JETS = "e+ e- > u u~ g"


def page_of(path, process=JETS, **options):
    options = {"events": 2000, "seed": 1, "accuracy": 0.05, "report": True, **options}
    generator = amplane.Generator(process, **options)
    generator.report(path)
    return generator, ET.parse(path).getroot()


def figures(page):
    return {figure.find("svg").get("aria-label"): figure for figure in page.iter("figure")}


def read_axis(svg, coordinate, anchor, offset, within):
    """The function from a place in the picture to its value, by the labels of the ticks."""
    places, values = [], []
    for text in svg.findall(f"text[@text-anchor='{anchor}']"):
        if re.fullmatch(MINUS + r"?[\d.]+", text.text) and not len(text) and within(text):
            places.append(float(text.get(coordinate)) - offset)
            values.append(float(text.text.replace(MINUS, "-")))
    line = np.polyfit(places, values, 1)
    np.testing.assert_allclose(np.polyval(line, places), values, atol=1e-3 * np.ptp(values))
    return lambda place: np.polyval(line, place)


def test_a_distribution_and_its_band_are_those_of_the_events(tmp_path):
    settings = {"systematics_arguments": "--dyn=-1"}
    generator, page = page_of(tmp_path / "report.html", settings=settings)
    svg = figures(page)["hardest jet: d\u03c3/dy (pb) against y"].find("svg")
    to_x = read_axis(svg, "x", "middle", 0, lambda text: True)
    to_y = read_axis(svg, "y", "end", 4, lambda text: float(text.get("y")) < 195)

    def numbers(kind, count):
        path = svg.find(f"path[@class='{kind}']").get("d")
        return np.array(re.findall(r"[\d.]+", path), float).reshape(-1, count).T

    left, height, right = numbers("line", 3)
    _, low, _, high, _ = numbers("band", 5)
    edges = np.round(to_x(np.append(left, right[-1])), 1)

    events = generator.events()
    jets = events.momenta[:, 2:]
    hardest = jets[np.arange(len(jets)), np.hypot(jets[..., 1], jets[..., 2]).argmax(axis=1)]
    rapidity = np.arctanh(hardest[:, 3] / hardest[:, 0])
    expected = np.array(
        [
            np.histogram(rapidity, edges, weights=weights)[0] / np.diff(edges) / len(events)
            for weights in [events.weight, *events.weights.T]
        ]
    )
    margin = 2e-3 * expected.max()
    np.testing.assert_allclose(to_y(height), expected[0], atol=margin)
    np.testing.assert_allclose(to_y(low), expected.min(axis=0), atol=margin)
    np.testing.assert_allclose(to_y(high), expected.max(axis=0), atol=margin)


def test_the_page_stands_alone_and_threads_change_nothing(tmp_path):
    generator, page = page_of(tmp_path / "one.html", threads=1)
    page_of(tmp_path / "three.html", threads=3)
    text = (tmp_path / "one.html").read_text("utf-8")
    assert text == (tmp_path / "three.html").read_text("utf-8")
    assert not re.search(r"<script|href|src=|url\(|\bnan\b|\binf\b", text)
    assert [title.text for title in page.iter("h2")] == [
        *["Subprocesses", "Convergence", "Weights"],
        *["Transverse momentum", "Rapidity", "Mass", "Cards"],
    ]
    assert page.find(".//path[@class='band']") is not None
    plain = amplane.Generator(JETS, events=2000, seed=1, accuracy=0.05)
    np.testing.assert_equal(generator.events().momenta, plain.events().momenta)


def test_users_text_stays_text(tmp_path):
    markup = "</pre><script>&"
    _, page = page_of(tmp_path / "report.html", settings={"sys_pdf": markup, "use_syst": False})
    assert page.find(".//script") is None
    assert any(markup in card.text for card in page.iter("pre"))


@pytest.mark.parametrize(("process", "events"), [("z > e+ e-", 1), ("e+ e- > mu+ mu-", 0)])
def test_small_runs_have_a_page(tmp_path, process, events):
    _, page = page_of(tmp_path / "report.html", process, events=events)
    assert not re.search(r"\bnan\b|\binf\b", ET.tostring(page, "unicode"))
    assert any(name.startswith("Integral") for name in figures(page))


def test_a_failure_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "report.html"
    path.write_text("earlier")
    with pytest.raises(ZeroDivisionError):
        page_of(path, progress=lambda phase, share: 1 / (phase != "generating"))
    with pytest.raises(amplane.Error, match="must be asked for"):
        page_of(path, report=False)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_saved_grids_give_the_distributions_alone(tmp_path):
    amplane.Generator("e+ e- > mu+ mu-", accuracy=0.05).save(tmp_path / "grids")
    amplane.Generator.load(tmp_path / "grids", events=500, report=True).report(tmp_path / "r.html")
    names = list(figures(ET.parse(tmp_path / "r.html").getroot()))
    assert "mu+: d\u03c3/dy (pb) against y" in names
    assert not any(name.startswith("Training") for name in names)
