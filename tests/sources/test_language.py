import pytest

from hustings.sources.language import identify_language

SENTENCES = {
    "ca": "Construirem més escoles i abaixarem els impostos de les famílies que viuen als pobles petits.",
    "gl": "Imos construír máis escolas e baixar os impostos ás familias que viven nas aldeas, cunha xestión xusta.",
    "es": "Construiremos más escuelas y bajaremos los impuestos de las familias que viven en los pueblos pequeños.",
    "sv": "Vi ska bygga fler skolor och sänka skatten för de familjer som bor i små byar.",
    "da": "Vi vil bygge flere skoler og sænke skatten for de familier, der bor i små landsbyer uden nogen købmand.",
    "en": "WE WILL BUILD MORE SCHOOLS AND CUT TAXES FOR THE FAMILIES WHO LIVE IN SMALL VILLAGES.",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_close_languages_are_told_apart(language):
    assert identify_language(SENTENCES[language]) == language


def test_a_long_foreword_does_not_decide():
    assert identify_language(SENTENCES["en"] * 70 + (SENTENCES["sv"] + SENTENCES["sv"].title()) * 1000) == "sv"


def test_no_letters_no_language():
    assert identify_language(" 12. 13. ") == "und"
