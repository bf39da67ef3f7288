"""Pretrained encoders: fetching their weights and running them."""
