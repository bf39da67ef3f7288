import pytest

from start import cause

NOT_FOUND = "ERROR: No matching distribution found for openvino>=2026.5"


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (NOT_FOUND, "has no wheel for Python 3."),
        ("ERROR: ResolutionImpossible: for help visit", "has no wheel for Python 3."),
        (f"WARNING: Retrying after 'NewConnectionError'\n{NOT_FOUND}", "Check your connection"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [Errno 13] Permission denied", "for the reason above"),
    ],
)
def test_a_failed_installation_names_its_cause(output, said):
    assert said in cause(output)
