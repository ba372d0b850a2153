"""Words whose full stop does not end a sentence, even before a capital or a number."""

_COMMON = "art ca cf dr fig max min mr mrs nr prof st tel vs"
_BY_LANGUAGE = {
    "ca": "aprox av dra núm pàg sr sra",
    "da": "bl dvs ekskl evt hhv iflg ifm inkl jf kap kl mht pga pr stk vedr",
    "de": "abs bspw bzgl bzw ehem evtl exkl ggf inkl insb insbes kap lt mind mio mrd rd sog vgl zb ziff zzgl",
    "en": "approx co col eg gen gov hon ie incl jr lt ms messrs mt nos pp rep rev rt sen sgt viz vol",
    "es": "aprox arts av avda dña dra ee ej núm pág sr sra sres sta ud uds",
    "fi": "esim klo ks milj mm mrd ml ns nk vrt",
    "fr": "av chap env ex mgr mlle mm mme ste",
    "gl": "aprox av dra núm páx sr sra",
    "it": "artt avv dott ing on pag sen sig",
    "lv": "milj mljrd piem plkst sk tūkst",
    "nl": "bijv blz bv cq dhr drs evt excl fl incl ir mevr mld mln nl resp zg zgn",
    "pt": "aprox av dra eng ex exmo núm pág sr sra",
    "sv": "bl dvs exkl inkl jfr kap kl pga resp",
}
# These languages write ordinal numbers with a full stop: "im 21. Jahrhundert".
DOTTED_ORDINALS = frozenset({"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "no", "pl", "sk", "sl", "sr", "tr"})


def abbreviations(language: str) -> frozenset[str]:
    """In lower case, without the stop. A language with no list of its own gets the common ones."""
    return frozenset(f"{_COMMON} {_BY_LANGUAGE.get(language, '')}".split())
