"""Where the sources, the build products and the outside data are."""

import os
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUPPORT = ROOT / "tests" / "support"
GENERATED = ROOT / "generated"
BUILD = Path(os.environ.get("FERRULE_BUILD", ROOT / "build")).resolve()


def outside_data(name: str) -> Path:
    """A folder of the outside data. Skips the test if none is configured; a wrong setting is an error."""
    configured = os.environ.get("FERRULE_EXTERNAL_DATA")
    if not configured:
        raise unittest.SkipTest("FERRULE_EXTERNAL_DATA is not set")
    return Path(configured, name).resolve(strict=True)
