"""Readers for what people type and upload. Each gives a result or a clear refusal."""
