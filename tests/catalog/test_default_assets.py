"""A folder need not bring the interface's pictures, but may replace them."""

from tests.support.folders import changed, sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.folders import SHIPPED_CONTENT


def test_icons_that_a_folder_lacks_are_the_shipped_ones(tmp_path):
    own = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    assets = load_catalog(write(tmp_path, sample() | {"art/ui/coin.svg": own})).assets
    assert assets["art/ui/coin.svg"].body == own.encode()
    for file in "art/ui/heart.svg", "art/props/markers.svg":
        assert assets[file].body == (SHIPPED_CONTENT / file).read_bytes()


def test_borrowed_icons_take_the_themes_outline_and_leave_out_the_shipped_story(tmp_path):
    files = changed(sample(), ("game.json", "theme"), {"colours": {"outline": "#010203"}})
    heart = load_catalog(write(tmp_path, files)).assets["art/ui/heart.svg"].body
    assert (b"#010203" in heart, b"#3a2433" in heart) == (True, False)
    assets = load_catalog(write(tmp_path, sample())).assets
    for with_a_loaf in "art/ui/seal.svg", "art/ui/cabinet-top.svg":
        assert assets[with_a_loaf].body != (SHIPPED_CONTENT / with_a_loaf).read_bytes()
