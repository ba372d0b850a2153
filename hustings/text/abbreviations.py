"""Words whose full stop does not end a sentence, even before a capital or a number."""

_COMMON = "art ca cf dr fig max min mr mrs nr prof st tel vs"
_BY_LANGUAGE = {
    "bg": "ал вкл напр чл",
    "ca": "aprox av dra núm pàg sr sra",
    "cs": "cca mil mld mj např odst popř př resp sb tj tzv vč",
    "da": "bl dvs ekskl evt hhv iflg ifm inkl jf kap kl mht pga pr stk vedr",
    "de": "abs bspw bzgl bzw ehem evtl exkl ggf inkl insb insbes kap lt mind mio mrd rd sog vgl zb ziff zzgl",
    "el": "αρ βλ δηλ δισ εκ εκατ παρ",
    "en": "approx co col eg gen gov hon ie incl jr lt ms messrs mt nos pp rep rev rt sen sgt viz vol",
    "es": "aprox arts av avda dña dra ee ej núm pág sr sra sres sta ud uds",
    "et": "lk mld mln nn nt sh vt",
    "fi": "esim klo ks milj mm mrd ml ns nk vrt",
    "fr": "av chap env ex mgr mlle mm mme ste",
    "gl": "aprox av dra núm páx sr sra",
    "hr": "br čl mil mlrd npr odn str tj tzv",
    "hu": "ill kb pl ún vö",
    "it": "artt avv d.lgs dott ing on pag sen sig",
    "lt": "mlrd mln proc pvz str tūkst žr",
    "lv": "milj mljrd piem plkst sk tūkst",
    "nl": "bijv blz bv cq dhr drs evt excl fl incl ir mevr mld mln nl resp zg zgn",
    "nn": "bl dvs ekskl evt inkl jf kap kl mht mill mrd pga",
    "no": "bl dvs ekskl evt inkl jf kap kl mht mill mrd pga",
    "pl": "ds godz np ok poz św tj tzn tzw ul ust ww",
    "pt": "aprox av dra eng ex exmo núm pág sr sra",
    "ro": "alin aprox cca dl dna ex mil mld",
    "ru": "напр см ст",
    "sk": "cca mil mld napr ods príp resp tj tzv",
    "sl": "npr oz pribl str št tj",
    "sv": "bl dvs exkl inkl jfr kap kl pga resp",
    "tr": "bkz doç örn sn",
    "uk": "див ім напр ст",
}
# These languages write ordinal numbers with a full stop: "im 21. Jahrhundert".
DOTTED_ORDINALS = frozenset(
    {"bs", "cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "nn", "no", "pl", "sk", "sl", "sr", "tr"}
)


def abbreviations(language: str) -> frozenset[str]:
    """In lower case, without the stop. A language with no list of its own gets the common ones."""
    return frozenset(f"{_COMMON} {_BY_LANGUAGE.get(language, '')}".split())
