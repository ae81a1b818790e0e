"""A count whose breakdown in brackets nearly makes it, but not quite.

## What it finds

A figure followed by two or more named parts in brackets, whose sum is within a tenth of it or one digit
away. It is a warning, because the parts may overlap or leave something out.

## When it stays silent

The parts are far from the whole, so that they are only examples; some of them make the whole by
themselves; they are in other units; or the whole is rounded.

## Example

```markdown
We ran 310 tests (288 passed, 14 failed, 6 skipped).
```

The fix writes `308 tests`.
"""

from __future__ import annotations

from collections.abc import Iterator

from mathtypos.kernel.tree import Candidate
from mathtypos.reasoning.document import Document
from mathtypos.reasoning.judgement import Judgement
from mathtypos.report import Severity
from mathtypos.rules import Rule


def judge(document: Document, candidate: Candidate) -> Iterator[Judgement]:
    from mathtypos.reasoning.figures.breakdowns import breakdowns
    from mathtypos.reasoning.figures.passage import judge_passage

    return judge_passage(document, candidate, breakdowns)


RULE = Rule(__name__, Severity.WARNING, ("aside",), judge)
