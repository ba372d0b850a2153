"""The categories of handbook 4, and the spellings of a hand code that map onto them."""

import re

NAMES = {
    "000": "No category applies",
    "101": "Foreign special relationships: positive",
    "102": "Foreign special relationships: negative",
    "103": "Anti-imperialism",
    "104": "Military: positive",
    "105": "Military: negative",
    "106": "Peace",
    "107": "Internationalism: positive",
    "108": "European Union: positive",
    "109": "Internationalism: negative",
    "110": "European Union: negative",
    "201": "Freedom and human rights",
    "202": "Democracy",
    "203": "Constitutionalism: positive",
    "204": "Constitutionalism: negative",
    "301": "Decentralisation",
    "302": "Centralisation",
    "303": "Administrative efficiency",
    "304": "Political corruption",
    "305": "Political authority",
    "401": "Free market economy",
    "402": "Incentives",
    "403": "Market regulation",
    "404": "Economic planning",
    "405": "Corporatism",
    "406": "Protectionism: positive",
    "407": "Protectionism: negative",
    "408": "Economic goals",
    "409": "Keynesian demand management",
    "410": "Economic growth",
    "411": "Technology and infrastructure",
    "412": "Controlled economy",
    "413": "Nationalisation",
    "414": "Economic orthodoxy",
    "415": "Marxist analysis",
    "416": "Anti-growth economy",
    "501": "Environmental protection",
    "502": "Culture",
    "503": "Equality",
    "504": "Welfare state expansion",
    "505": "Welfare state limitation",
    "506": "Education expansion",
    "507": "Education limitation",
    "601": "National way of life: positive",
    "602": "National way of life: negative",
    "603": "Traditional morality: positive",
    "604": "Traditional morality: negative",
    "605": "Law and order",
    "606": "Civic mindedness",
    "607": "Multiculturalism: positive",
    "608": "Multiculturalism: negative",
    "701": "Labour groups: positive",
    "702": "Labour groups: negative",
    "703": "Agriculture and farmers",
    "704": "Middle class and professional groups",
    "705": "Underprivileged minority groups",
    "706": "Non-economic demographic groups",
}
CODES = tuple(NAMES)
DOMAINS = {
    "0": "No category",
    "1": "External relations",
    "2": "Freedom and democracy",
    "3": "Political system",
    "4": "Economy",
    "5": "Welfare and quality of life",
    "6": "Fabric of society",
    "7": "Social groups",
}
RIGHT = ("104", "201", "203", "305", "401", "402", "407", "414", "505", "601", "603", "605", "606")
LEFT = ("103", "105", "106", "107", "202", "403", "404", "406", "412", "413", "504", "506", "701")

# The main dataset's column name for each category's share, in the order of CODES.
SHARE_COLUMNS = tuple("peruncod" if code == "000" else f"per{code}" for code in CODES)

_NO_CODE = {"", "h", "na", "n.a.", "n/a", "#n/a", "nan", "null", "none", "-"}
# These handbook-5 subcodes oppose their parent, so the codebook counts them as 000.
_OPPOSED = {("202", "2"), ("605", "2"), ("703", "2")}
# The four-digit Central and Eastern European codes: how many each category has.
_EASTERN_COUNTS = {
    101: 6, 102: 6, 103: 3, 202: 3, 203: 3, 204: 1, 301: 1, 305: 5, 401: 4, 412: 4, 413: 2, 502: 1, 503: 1, 504: 1,
    506: 1, 601: 4, 606: 1, 607: 2, 608: 1, 705: 2, 706: 2,
}  # fmt: skip
_EASTERN = {f"{parent}{last}" for parent, count in _EASTERN_COUNTS.items() for last in range(1, count + 1)}
_SPELLING = re.compile(r"(?:per)?(\d{1,4})(?:[.,_](\d)0*)?")


def recode(spelling: str | None) -> str | None:
    """The handbook-4 code for a hand code as files spell it, or None for a heading or a unit left uncoded.

    Raises ValueError for anything that is not a code.
    """
    cleaned = (spelling or "").strip().lstrip("'").lower()
    if cleaned in _NO_CODE:
        return None
    if match := _SPELLING.fullmatch(cleaned):
        code, subcode = match[1].zfill(3), match[2]
        # The published RILE counts the Eastern codes in its denominator only.
        if (code, subcode) in _OPPOSED or code in _EASTERN:
            return "000"
        if code in NAMES:
            return code
    raise ValueError(f"{spelling!r} is not a Manifesto Project code")
