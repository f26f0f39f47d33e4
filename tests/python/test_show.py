import pytest

import amplane


def test_each_stage_is_shown():
    process = amplane.Process("g g > t t~; u u~ > t t~")
    assert process.show("diagrams").startswith("g g > t t~\n  diagrams  3\n")
    assert process.show("diagrams", subprocess=1).startswith("u u~ > t t~\n  diagrams  1\n")
    assert "mass MT, width WT" in process.show("graph")
    assert f"{process.subprocesses[0].operations:.0f} an event" in process.show("program")
    with pytest.raises(amplane.InputError, match="'diagrams', 'graph', 'program'"):
        process.show("plan")
    with pytest.raises(amplane.InputError, match="no subprocess 2"):
        process.show("graph", 2)
