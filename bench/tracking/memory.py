"""The peak resident size of this process."""

import re
import sys
from pathlib import Path


def peak_bytes() -> int:
    if sys.platform == "linux":  # getrusage would count the parent's peak too
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) << 10
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def reset_peak() -> int:
    """Forget earlier peaks where the system allows it, and give the size to count from."""
    if sys.platform == "linux":
        Path("/proc/self/clear_refs").write_text("5")
    return peak_bytes()
