"""OpenVINO, imported without its telemetry. The rest of tagkin takes it from here."""

import sys

# Importing OpenVINO imports its model converter, which reports to Google Analytics at once.
# OpenVINO carries on without the converter if it fails to import, and this entry makes it fail.
_CONVERTER = "openvino.tools.ovc"
sys.modules.setdefault(_CONVERTER, None)  # type: ignore[arg-type]
try:
    import openvino as ov
    from openvino import opset13 as ops
finally:
    if sys.modules[_CONVERTER] is None:
        del sys.modules[_CONVERTER]

__all__ = ["core", "ops", "ov"]

core = ov.Core()
