"""The words by which lists mark their titles, their totals and units that are not 'Mechs."""

import re

EXAMPLE = "Scout Car 23 pts. (Militia)"

TITLES = "titles and headings (1x before a line makes it an entry)"
TOTALS = "totals"
COMMENTS = "comments and notes"
NO_COST = "lines with no cost"
BAD_COST = "lines whose cost is no whole number from 1, or whose name cannot be kept"
OTHER_UNITS = "units that are not 'Mechs"
NOT_OWNED = "those listed as wanted or sold"
NAMED_UNITS = (OTHER_UNITS, NOT_OWNED)
"""The kinds that are left out under their names, by which a collection may already have them."""

_GROUP = (
    r"(?:(?:battle|omni|industrial)? ?['’]?me(?:ch|k)s|(?:combat )?vehicles|infantry|tanks|vtols"
    r"|aerospace|battle armou?r|figures|units|uniques|miniatures|minis|reserves"
    r"|lights|mediums|heavies|assaults)"
)
_SECTION = (
    rf"(?i)(?:(?:light|medium|heavy|assault|clan|my|other) )?{_GROUP}"
    r"|(?:.* )?(?:lance|star|army|force|list|roster|collection|battleforce)(?: \w{1,2})?"
)
_PLURAL = re.compile(_GROUP, re.IGNORECASE)
_DECORATED = re.compile(r".*:|[=+*~_#-]{2,}.*|([=+*~_-]).*\1|\[[^\]]*\]|[\W_]+")

_NOT_OWNED = (
    r"(?i)\W*(?:my |still )?(?:(?:wish|want|shopping)[ -]?list|wants|wanted|needed|missing|sold"
    r"|traded away|not owned|to (?:buy|get|find))\W*"
)

_SUM = r"(?:(?:grand|sub|running)[ -]?)?totals?|sums?|summe|gesamt|totale?|razem|итого|合計"
_MEASURE = r"points?|pts|tons?|tonnage|weight|cost|value|bv|pv|owned|copies|spent|used|all|of"
_MEASURE += r"|models?|minis?|count|number|qty|quantity"
_PLAIN_TOTAL = (
    rf"(?i)\W*(?:(?:{_MEASURE}|{_GROUP}|army|force|list|lance)\W+)*(?:{_SUM})"
    rf"(?:\W+(?:{_MEASURE}|{_GROUP}|army|force|list|lance))*\W*"
    rf"|\W*(?:{_SUM}) ?(?:[:(=]|[-–—] ).*|\W*totals? (?:for|of) .*|.*\bsub-?totals?\b.*"
)
_TOTAL_WORD = rf"(?i)^\W*(?:{_SUM})\b|\b(?:{_SUM})\W*$"
_LABEL = (
    rf"(?i)(?:\W|\d|\b(?:{_SUM}|{_MEASURE}|army|force|list|game|build|size|limit|budget|left"
    r"|remaining|units|figures|'?mechs|gunnery|piloting|skill|battle|round|page|version)\b)*+"
)

_SUMMING = {"all", "overall", "together", "altogether", "in all", "everything", "combined"}
_AVERAGES = {"average", "avg", "median"}
_STATISTICS = {"mean", "count", "min", "max", "minimum", "maximum"}

_OTHER_UNIT = (
    r"(?i)\b(?:tank|vehicle|vee|vtol|hover(?:craft)?|tracked|wheeled|wige|naval|submarine|infantry"
    r"|platoon|battle ?armou?r|elemental|proto(?: ?me(?:ch|k))?|aero\w*|fighter|conv\w*fighter"
    r"|(?:drop|jump|war) ?ship|small ?craft|space ?station|gun ?emplacement|building|turret|apc"
    r"|handheld ?weapon|\w*supporttank|fixed ?wing\w*|airship)s?\b(?![ -](?:hunter|killer))"
    r"|^(?:cv|sv|ba|ci|pm|af|cf|asf|ds|da|sc|js|ws)$"
)
_MECH = re.compile(r"me(?:ch|k)s?$", re.IGNORECASE)
_OF_A_MECH = (
    r"(?i)me(?:ch|k)|omni|biped|quad|tripod|\b(?:lam|bm|im|is)\b|light|medium|heavy|assault|clan"
    r"|custom|scout|striker|skirmisher|brawler|sniper|juggernaut|missile boat|fire support"
)
_PROTOMECH = re.compile(r"proto ?me", re.IGNORECASE)
_BATTLETECH = re.compile(r"mek|(?:battle|omni|industrial) ?mech|biped|quad|^bm$", re.IGNORECASE)


def may_sum_up(text: str) -> bool:
    """Whether a line of this name is a total, if its cost is the sum of others."""
    return text.lower().strip(" :") in _SUMMING or may_be_total(text)


def is_statistic(text: str, is_set_apart: bool) -> bool:
    """Whether a row is named like "Average". "Max" or "Count" must also be set apart."""
    word = text.lower().strip(" :")
    return word in _AVERAGES or (is_set_apart and word in _STATISTICS)


def names_a_group(text: str) -> bool:
    """Whether this names a group of units, such as "Vehicles" or "Alpha Lance"."""
    return len(text) < 200 and bool(re.fullmatch(_SECTION, text.strip(" :=+*~_#-[]")))


def is_not_owned(heading: str) -> bool:
    """Whether a heading is like "Wish list" or "Sold"."""
    return bool(re.fullmatch(_NOT_OWNED, heading[:200]))


def is_owned_under(heading: str, was_owned: bool) -> bool:
    """Whether what follows a heading is owned. A wish list runs on past dashes or "Vehicles"."""
    if is_plural(heading.strip(" :=+*~_#-[]")) or not any(map(str.isalnum, heading)):
        return was_owned
    return not is_not_owned(heading)


def is_plural(text: str) -> bool:
    """Whether this names a type of unit in the plural, such as "Vehicles" or "Infantry"."""
    return bool(_PLURAL.fullmatch(text))


def is_decorated(text: str) -> bool:
    """Whether this is marked as a heading, like "Reds:" or "== Reds =="."""
    return len(text) < 200 and bool(_DECORATED.fullmatch(text))


def is_framed(text: str) -> bool:
    """Whether this is like "++ Reds [300pts] ++", which is a heading despite its cost."""
    return len(text) > 2 and text[0] in "=+~-" and text[0] == text[-1]


def may_be_total(text: str) -> bool:
    """Whether this is like "Total Reds", though a figure could be called "Total Eclipse"."""
    return bool(re.search(_TOTAL_WORD, text[:200]))


def is_total(text: str) -> bool:
    """Whether this is surely a total, like "TOTAL (all)" or "Infantry subtotal"."""
    return bool(re.fullmatch(_PLAIN_TOTAL, text[:200]))


def is_only_a_label(name: str) -> bool:
    """Whether a name is empty, or only words such as Points, Cost and Total."""
    return bool(re.fullmatch(_LABEL, name))


def names_an_army(name: str) -> bool:
    """Whether this is like "Red army" or "Ann's list", which no figure is called."""
    return bool(re.search(r"(?i)\b(?:army|list|roster|collection|battleforce)$", name))


def is_other_unit(unit_type: str) -> bool:
    """Whether something of this type, though it has tons, is no 'Mech."""
    if _MECH.search(unit_type) and not _PROTOMECH.search(unit_type):
        return False
    return bool(re.search(_OTHER_UNIT, unit_type))


def is_mech(unit_type: str) -> bool:
    return bool(_MECH.search(unit_type))


def could_be_mech(unit_type: str) -> bool:
    """Whether a type fits a 'Mech. Some lists give a weight class, shape or role as the type."""
    return not unit_type.strip("-?") or bool(re.search(_OF_A_MECH, unit_type))


def is_battletech(unit_type: str) -> bool:
    """Whether only BattleTech has this type. Dark Age has a plain "Mech" too."""
    return bool(_BATTLETECH.search(unit_type))
