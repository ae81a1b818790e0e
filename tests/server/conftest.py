import pytest_asyncio

from tests.server.editor import PROFILES, running


@pytest_asyncio.fixture(params=PROFILES, scope="module", loop_scope="module")
async def editor(request):
    """One server for a module's tests, which keep apart by using folders of their own."""
    async with running(request.param) as editor:
        yield editor
