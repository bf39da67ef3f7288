"""Quality metrics and validation splits."""
