"""A spell checker for math. The names in `__all__` are the public interface."""

from mathtypos.report import Claim, Counts, Finding, Fix, Related, Report, Severity, Verdict

__version__ = "0.1.0"

__all__ = ["Claim", "Counts", "Finding", "Fix", "Related", "Report", "Severity", "Verdict"]
