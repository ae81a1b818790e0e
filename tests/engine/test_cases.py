import pytest

from cases import read_cases
from expectations import assert_flags, assert_holds, assert_quiet


@pytest.mark.parametrize("case", list(read_cases()), ids=lambda case: case.name)
def test_case(case):
    if case.verdict == "flag":
        assert_flags(case.text, case.fixed, syntax=case.syntax)
    elif case.verdict == "holds":
        assert_holds(case.text, syntax=case.syntax)
    elif case.verdict == "hint":
        assert assert_quiet(case.text, syntax=case.syntax).findings
    else:
        assert case.verdict == "quiet"
        assert_quiet(case.text, syntax=case.syntax)
