import dataclasses
import pickle
import re
import shutil

import numpy as np
import pytest

import amplane
from reference import ROOT

MUONS = "e+ e- > mu+ mu- / z"
NO_CUTS = {"ptl": 0, "etal": -1, "drll": 0}
PICOBARN = 389379660


def muons(**options):
    return amplane.Generator(MUONS, **{"events": 3000, "seed": 1, **options})


def transverse(momenta):
    return np.hypot(momenta[..., 1], momenta[..., 2])


def assert_same(first, second):
    np.testing.assert_equal(dataclasses.asdict(first), dataclasses.asdict(second))


def assert_agrees(summary, expected, error=0):
    assert summary.error < 0.01 * abs(expected)
    assert abs(summary.cross_section - expected) < 4 * np.hypot(summary.error, error)


def assert_adds_up(terms, summary):
    error = np.sqrt(np.sum(terms**2))
    assert error < 0.01 * abs(summary.cross_section)
    assert_agrees(summary, terms.sum(), error)


def test_muon_pairs_are_the_textbooks():
    generator = muons(settings={"lep": 100, **NO_CUTS}, parameters={"aEWM1": 137}, events=2e4)
    expected = 4 * np.pi / 137**2 / (3 * 100**2) * PICOBARN
    assert_agrees(generator.integrate(), expected)

    events = generator.events()
    assert (len(events), events.initial_legs, generator.integrate().events) == (20000, 2, 20000)
    assert events.weight.mean() == pytest.approx(generator.integrate().cross_section, rel=2e-3)
    assert (events.pdg == [-11, 11, -13, 13]).all()
    np.testing.assert_allclose(events.momenta[:, 0] - [50, 0, 0, 50], 0, atol=1e-10)
    np.testing.assert_allclose(events.momenta[:, 2:].sum(1) - [100, 0, 0, 0], 0, atol=1e-10)
    # 1 + cos²θ in all, and (1 + cos θ)² where the antileptons have the same helicity.
    cosine = events.momenta[:, 2, 3] / 50
    assert np.mean(cosine**2) == pytest.approx(2 / 5, abs=0.01)
    is_alike = events.helicities[:, 0] == events.helicities[:, 2]
    assert cosine[is_alike].mean() == pytest.approx(1 / 2, abs=0.02)


def test_a_decay_gives_its_width():
    summary = amplane.Generator("t > b w+", events=0, seed=1).integrate()
    assert (summary.unit, summary.events) == ("GeV", 0)
    assert summary.cross_section == pytest.approx(1.4915, rel=5e-3)
    assert "width (GeV)" in str(summary)


def test_colours_resonances_and_scales():
    settings = {"fixed_ren_scale": True, "scale": 91.188, "dynamical_scale_choice": 4}
    text = "e+ e- > t t~, t > b w+"
    events = amplane.Generator(text, settings=settings, events=100, seed=1).events()
    assert (events.pdg == [-11, 11, 5, 24, -6]).all()
    assert (events.colour_tags == [[0, 0], [0, 0], [501, 0], [0, 0], [0, 501]]).all()
    assert (events.resonance_pdg == [6] + 9 * [0]).all()
    assert (events.resonance_legs[:, 0] == 0b01100).all()
    np.testing.assert_allclose(events.renormalisation_scale, 91.188)
    np.testing.assert_allclose(events.factorisation_scale, 1000)
    np.testing.assert_allclose(events.alpha_s, 0.118, rtol=1e-3)


def test_lines_are_padded_labelled_and_tabulated():
    generator = amplane.Generator(f"{MUONS}; e+ e- > l+ l- a @7", events=2000, seed=1)
    events, summary = generator.events(), generator.integrate()
    assert [(line.label, line.subprocesses) for line in summary.processes] == [(1, 1), (7, 2)]
    assert (events.pdg[:, 4] == np.where(events.label == 7, 22, 0)).all()
    assert not events[events.label == 1].momenta[:, 4].any()
    share = summary.processes[0].cross_section / summary.cross_section
    assert np.mean(events.label == 1) == pytest.approx(share, abs=0.04)
    for number, part in enumerate(generator.process.subprocesses):
        assert (events.pdg[events.subprocess == number, : len(part.pdg)] == part.pdg).all()

    table = str(summary)
    rows = dict(re.findall(r"^(.*?) +(\S+) +\S+ +\S+%$", table, re.MULTILINE))
    assert float(rows["total"]) == pytest.approx(summary.cross_section, rel=1e-6)
    assert float(rows["  e+ e- > mu+ mu- a"]) < float(rows["  e+ e- > e+ e- a"])
    assert "events      2000\n" in table


def test_a_seed_gives_the_same_events_for_any_threads():
    def make(**options):
        return amplane.Generator("e+ e- > u u~ g", events=10000, **options).events()

    events = make(seed=5)
    assert_same(events, make(seed=5, threads=3))
    assert not np.array_equal(events.momenta, make(seed=6).momenta)


def test_blocks_are_the_events():
    generator, blocks = muons(), []
    assert generator.run(blocks.append).events == 3000
    assert len(blocks) > 1
    assert_same(blocks[0], generator.events()[: len(blocks[0])])
    momenta = np.concatenate([block.momenta for block in blocks])
    np.testing.assert_array_equal(momenta, generator.events().momenta)


def test_the_file_has_the_events(tmp_path):
    generator = amplane.Generator("e+ e- > u u~ g", parameters={"MZ": 95}, events=500, seed=1)
    assert generator.write(tmp_path / "events.lhe.gz").events == 500
    events = generator.events()
    values = generator.process(events.momenta, alpha_s=events.alpha_s, helicities=events.helicities)
    read = amplane.Sample(tmp_path / "events.lhe.gz", helicity="event").evaluate()
    np.testing.assert_allclose(read, values, rtol=1e-5)


def test_a_function_cuts_as_the_card_does():
    def cut(points):
        return transverse(points.momenta[:, 2]) > 400

    by_function = muons(cut=cut, accuracy=0.002, threads=2)
    by_card = muons(settings={"ptl": 400}, accuracy=0.002).integrate()
    assert_agrees(by_function.integrate(), by_card.cross_section, by_card.error)
    # |cos θ| < 0.6 holds (3 c + c³) / 4 of the whole.
    assert_agrees(by_function.integrate(), 0.504 * 4 * np.pi / 132.507**2 / 3e6 * PICOBARN)
    assert cut(by_function.events()).all()


def test_settings_take_python_values_and_follow_the_card(tmp_path):
    card = tmp_path / "run_card.dat"
    card.write_text("50 = nevents\n9 = iseed\n0 = lpp1\n0 = lpp2\n100 = ebeam1\n100 = ebeam2\n")
    settings = {
        "ebeam1": np.float32(400),
        "pt_min_pdg": {np.int64(6): np.float64(80.5)},
        "mxx_only_part_antipart": {"default": True},
        "me_frame": np.array([3, 4]),
        "cut_decays": np.True_,
        "event_norm": "average",
    }
    generator = amplane.Generator("e+ e- > t t~", run_card=card, settings=settings)
    events = generator.events()
    assert (len(events), generator.write(tmp_path / "out.lhe").seed) == (50, 9)
    np.testing.assert_allclose(events.momenta[0, :2, 0], [400, 100])
    assert transverse(events.momenta[:, 2]).min() > 80.5
    banner = (tmp_path / "out.lhe").read_text()
    for entry in "3, 4 *= me_frame", "True *= cut_decays", "{default: True} *= mxx_only":
        assert re.search(entry, banner)


def test_points_have_the_volume_of_phase_space():
    generator = muons(settings=NO_CUTS)
    points = generator.points(50000)
    assert points.volume.sum() == pytest.approx(1 / (8 * np.pi), rel=0.01)
    np.testing.assert_allclose(points.weight, points.volume * PICOBARN / 2e6)
    assert_same(points, generator.points(50000))
    assert not np.isin(points.momenta[:, 2, 1], generator.points(50000, stream=1).momenta).any()
    assert generator.points(0).momenta.shape == (0, 4, 4)


def documented_terms(generator):
    """Runs the recipe of docs/python.md."""
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
    (recipe,) = (block for block in blocks if "generator.points(" in block)
    names = {"generator": generator}
    exec(recipe, names)
    return names["points"].weight * names["values"]


@pytest.mark.parametrize(
    ("text", "parameters"),
    [
        ("e+ e- > u u~; e+ e- > u u~ g", {}),
        ("e- e+ > w+ w-", {}),
        ("e+ e- > z h, h > b b~", {"WH": 1e-12}),
        ("t > b e+ ve", {}),
    ],
)
def test_points_give_the_cross_section(text, parameters):
    generator = amplane.Generator(text, parameters=parameters, events=0, seed=1)
    assert_adds_up(documented_terms(generator), generator.integrate())


@pytest.mark.parametrize("beams", [{}, {"lpp2": -1, "ebeam2": 1000}])
def test_mirrored_points_give_the_cross_section(toy_protons, beams):
    settings = {**toy_protons, **beams}
    generator = amplane.Generator("p p > w+ j", settings=settings, events=0, seed=1)
    assert all(part.has_mirror for part in generator.process.subprocesses)
    points = generator.points(10000)
    assert {(21, 2), (2, 21)} <= set(map(tuple, points.pdg[:, :2].tolist()))
    assert (points.momenta[:, 0, 3] > 0).all()
    assert_adds_up(documented_terms(generator), generator.integrate())


def test_points_of_a_polarised_beam_need_its_helicities():
    generator = amplane.Generator("e+ e- > w+ w-", settings={"polbeam2": -80}, events=0, seed=1)
    points, (part,) = generator.points(100000), generator.process.subprocesses
    values = generator.process.evaluate(points.momenta, helicity_values=True).helicity_values
    factors = 1 - 0.8 * part.helicities[:, 1]
    assert_adds_up(points.weight * (values @ factors), generator.integrate())


def test_an_interference_has_negative_events():
    generator = amplane.Generator("e+ e- > u u~ d d~ QCD^2==2", events=200, seed=1, accuracy=0.5)
    assert generator.process.subprocesses[0].is_interference
    assert not muons().process.subprocesses[0].is_interference
    assert (generator.events().weight < 0).sum() == generator.integrate().negative_events > 0


def test_a_pickle_makes_the_same_events_even_with_a_drawn_seed():
    generator = muons(seed=None, parameters={"aEWM1": 137}, settings={"ptl": 100})
    copy = pickle.loads(pickle.dumps(generator))
    assert_same(pickle.loads(pickle.dumps(copy.events())), generator.events())
    assert pickle.loads(pickle.dumps(copy.integrate())) == generator.integrate()


def test_a_trained_generator_travels_without_its_files(tmp_path):
    folder = shutil.copytree(ROOT / "tests/data/models/toy_susy", tmp_path / "toy")
    card = tmp_path / "run_card.dat"
    card.write_text("0 = lpp1\n0 = lpp2\n900 = ebeam1\n900 = ebeam2\n3 = dynamical_scale_choice\n")
    generator = amplane.Generator("u u~ > go go", folder, run_card=card, events=300, seed=5)
    summary = generator.save(tmp_path / "go.grids")
    packed = pickle.dumps(generator)
    shutil.rmtree(folder)
    card.unlink()
    loaded = amplane.Generator.load(tmp_path / "go.grids", seed=5)
    for copy in pickle.loads(packed), loaded:
        assert copy.integrate() == summary
        assert_same(copy.events(), generator.events())
    assert loaded.process.subprocesses[0].name == generator.process.subprocesses[0].name
    other = loaded.replace(events=50).events()
    assert len(other) == 50
    assert not np.isin(other.momenta[:, 2, 1], generator.events().momenta[:, 2, 1]).any()
    with pytest.raises(amplane.InputError, match="ebeam1 is 900 there"):
        amplane.Generator.load(tmp_path / "go.grids", settings={"ebeam1": 1000})


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"settings": {"ptll": 1}}, amplane.InputError, "'ptll' is no entry"),
        ({"settings": {"ptl": "much"}}, amplane.InputError, "ptl = much"),
        ({"settings": {"lpp1": 3}}, amplane.UnsupportedError, "lpp1 = 3"),
        ({"run_card": "absent.dat"}, amplane.InputError, "absent.dat"),
        ({"events": -1}, amplane.InputError, "events is -1"),
        ({"events": 2.5}, TypeError, "float"),
        ({"seed": 2**64}, amplane.InputError, "seed is"),
        ({"overweight": 0}, amplane.InputError, "overweight must"),
        ({"accuracy": 2}, amplane.InputError, "accuracy"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        muons(**options)


def test_warnings_are_pythons():
    with pytest.warns(amplane.AmplaneWarning, match="counts once") as caught:
        amplane.Generator(f"{MUONS}; {MUONS}")
    assert caught[0].filename == __file__
    with pytest.raises(amplane.AmplaneWarning):  # these tests turn them into errors
        amplane.Generator(f"{MUONS}; {MUONS}")


def test_variations_reach_the_events_and_the_summary():
    settings = {"systematics_arguments": ["--mur=0.5,2", "--muf=1", "--dyn=-1", "--start_id=7"]}
    generator = amplane.Generator("e+ e- > u u~ g", settings=settings, events=50, accuracy=0.1)
    events = generator.events()
    summary = generator.integrate()
    assert events.weight_ids == events[:3].weight_ids == ("7", "8")
    assert events[:3].weights.shape == (3, 2)
    assert [one.mur for one in summary.variations] == [0.5, 2]
    low, high = sorted(events.weights.mean(axis=0))
    ((name, central, up, down),) = summary.uncertainties
    assert name == "scale"
    assert (central - down, central + up) == pytest.approx((low, high))
    assert f"{up / central:+.2%}" in str(summary)
    plain = amplane.Generator("e+ e- > mu+ mu-", events=5, accuracy=0.1).events()
    assert plain.weights.shape == (5, 0)
