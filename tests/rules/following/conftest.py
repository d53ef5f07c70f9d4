import pytest

from tests.rules.following.tables import filmed


@pytest.fixture
def light():
    return filmed(just_the_horde=True)


@pytest.fixture
def whole():
    return filmed(just_the_horde=False)


@pytest.fixture(params=[True, False], ids=["just the horde", "the whole game"])
def either(request):
    return filmed(just_the_horde=request.param)
