"""Local models: text in, vectors out."""

import os

# ONNX Runtime and the hub's client report their use by default. Each reads its switch once, when it is imported.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
# Xet downloads with a network stack of its own. Without it, one client obeys the proxy and certificate variables.
os.environ["HF_HUB_DISABLE_XET"] = "1"
