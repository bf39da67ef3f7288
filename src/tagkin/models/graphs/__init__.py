"""OpenVINO graphs of the models, built from their safetensors weights."""
