"""A folder need not bring the interface's pictures, but may replace them."""

from tests.support.folders import sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT


def test_icons_that_a_folder_lacks_are_the_shipped_ones(tmp_path):
    own = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    assets = load_catalog(write(tmp_path, sample() | {"art/ui/coin.svg": own})).assets
    assert assets["art/ui/coin.svg"].body == own.encode()
    for file in "art/ui/heart.svg", "art/props/markers.svg":
        assert assets[file].body == (SHIPPED_CONTENT / file).read_bytes()
