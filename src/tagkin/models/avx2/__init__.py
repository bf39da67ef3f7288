"""SigLIP 2's image tower for processors with AVX2 but no VNNI, where OpenVINO is slow."""
