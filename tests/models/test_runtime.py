import subprocess
import sys


def test_openvinos_telemetry_is_never_imported():
    script = "import sys, tagkin.models.runtime; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "openvino" in modules
    assert [name for name in modules if "telemetry" in name or ".ovc" in name] == []
