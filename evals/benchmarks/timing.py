"""Times small pieces of work against each other."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Mapping

_SHORTEST_SAMPLE = 0.02  # seconds


def median_seconds(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Processor time for one call of each. They take turns, so that a busy moment slows them all."""
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            calls, started = 0, time.process_time()
            while (elapsed := time.process_time() - started) < _SHORTEST_SAMPLE:
                run()
                calls += 1
            samples[name].append(elapsed / calls)
    return {name: statistics.median(times) for name, times in samples.items()}
