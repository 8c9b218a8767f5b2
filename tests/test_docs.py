import re
from pathlib import Path

from scripts import reference

ROOT = Path(__file__).parents[1]


def test_the_reference_is_what_the_program_says():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run `python -m scripts.reference`"


def test_every_link_between_pages_leads_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []
