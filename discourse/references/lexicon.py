"""The words that say what kind of thing an entity is. They are spelled as `Sentence.forms` spells them."""

from typing import Literal, NamedTuple

from ...extractors.lexicon import MONTHS, WEEKDAYS, words
from ...syntax.abbreviations import NAME_PARTICLES
from ..mentions import EntityType

Gender = Literal["he", "she", ""]
Person = Literal["he", "she", "it", "they", "I"]


class Pronoun(NamedTuple):
    person: Person
    case: Literal["subject", "object", "possessive", "reflexive"]


def _forms(person: Person, subject: str, object_: str, possessive: str, reflexive: str) -> dict[str, Pronoun]:
    return (
        dict.fromkeys(possessive.split(), Pronoun(person, "possessive"))
        | dict.fromkeys(object_.split(), Pronoun(person, "object"))
        | dict.fromkeys(subject.split(), Pronoun(person, "subject"))
        | dict.fromkeys(reflexive.split(), Pronoun(person, "reflexive"))
    )


PRONOUNS = (
    _forms("he", "he", "him", "his", "himself")
    | _forms("she", "she", "her", "hers", "herself")
    | _forms("it", "it", "", "its", "itself")
    | _forms("they", "they", "them", "their theirs", "themselves")
    | _forms("I", "i we", "me us", "my mine our ours", "myself ourselves")
)

# People

_MALE_HONORIFICS = words("mr sir lord monsieur herr señor signor")
_FEMALE_HONORIFICS = words("mrs ms miss dame lady madame madam mme mlle mademoiselle frau señora signora")
HONORIFICS = _MALE_HONORIFICS | _FEMALE_HONORIFICS | words("dr prof rev hon sen rep gov gen lt col sgt capt maj adm")
_MEN = _MALE_HONORIFICS | words(
    "man boy father dad papa son brother husband uncle nephew grandfather grandson stepfather gentleman king prince "
    "duke earl baron emperor pope monk friar guy lad fellow boyfriend widower businessman spokesman congressman "
    "policeman statesman englishman frenchman nobleman sultan tsar sheik sheikh emir raja maharaja viscount "
    "marquis midshipman"
)
_WOMEN = _FEMALE_HONORIFICS | words(
    "woman girl mother mom mum mama daughter sister wife aunt niece grandmother granddaughter stepmother queen "
    "princess duchess countess baroness empress nun girlfriend widow actress businesswoman spokeswoman congresswoman "
    "chairwoman mistress maid bride heroine waitress goddess hostess heiress"
)
GENDERS: dict[str, Gender] = dict.fromkeys(_MEN, "he") | dict.fromkeys(_WOMEN, "she")  # pyright: ignore
_PEOPLE = words(
    "person child baby teenager friend cousin neighbour neighbor colleague president minister premier chancellor "
    "senator governor mayor secretary ambassador chairman chief executive ceo director manager founder owner leader "
    "officer official spokesperson judge justice lawyer attorney prosecutor doctor physician surgeon nurse professor "
    "teacher student scholar scientist researcher engineer architect economist analyst historian philosopher "
    "mathematician physicist chemist biologist astronomer inventor writer author novelist poet playwright journalist "
    "reporter editor critic artist painter sculptor photographer composer musician singer songwriter rapper guitarist "
    "pianist drummer actor comedian filmmaker producer screenwriter designer dancer player footballer cricketer "
    "athlete swimmer cyclist boxer wrestler racer runner golfer striker midfielder defender goalkeeper pitcher "
    "quarterback coach captain colonel general admiral lieutenant sergeant commander soldier pilot politician "
    "diplomat activist entrepreneur banker merchant farmer baker bishop archbishop cardinal priest pastor rabbi "
    "explorer detective inspector candidate billionaire suspect victim defendant patient driver marshal commodore"
)

# Each other type's nouns. Those joined by "=" stand for one another.

_NOUNS: dict[EntityType, str] = {
    "ORG": "company=firm=corporation business band=group=duo=trio club=team=side organization=organisation=body "
    "university college school academy institute institution agency association society foundation charity party "
    "bank airline carrier manufacturer maker retailer insurer conglomerate subsidiary startup chain label publisher "
    "broadcaster network channel studio commission committee council board authority department ministry bureau "
    "court parliament legislature assembly union federation league orchestra choir regiment battalion squadron "
    "brigade division army navy hospital museum library newspaper regulator",
    "PLACE": "country=nation city town village municipality commune county district province state region territory "
    "republic kingdom borough township parish suburb neighbourhood=neighborhood settlement community hamlet capital "
    "island peninsula river lake mountain ridge hill cape peak volcano valley bay gulf sea ocean desert forest park "
    "creek stream canal reservoir glacier continent airport station stadium arena bridge dam castle palace cathedral "
    "church temple abbey tower building house courthouse hotel theatre=theater highway road street port mall "
    "falls plateau pass cave",
    "WORK": "film=movie=picture=documentary album=record song=single=track book=novel=novella=memoir poem play opera "
    "musical symphony ballet series=show=sitcom=programme=program episode game painting sculpture magazine journal "
    "story essay soundtrack ep comic manga anthem",
    "EVENT": "war battle siege revolution rebellion festival tournament=competition championship election conference "
    "summit tour race ceremony hurricane=storm earthquake",
    "PRODUCT": "ship=vessel submarine aircraft=plane car=vehicle software browser device phone=smartphone console "
    "engine rocket spacecraft satellite drug app website=site",
}
_GROUPS: list[tuple[EntityType, list[str]]] = [
    (kind, group.split("=")) for kind, listed in _NOUNS.items() for group in listed.split()
]
SYNONYMS = {noun: group[0] for _, group in _GROUPS for noun in group}
TYPES: dict[str, EntityType] = {noun: kind for kind, group in _GROUPS for noun in group}
TYPES.update(dict.fromkeys(_PEOPLE | _MEN | _WOMEN | HONORIFICS, "PERSON"))

TRADES = words(
    "bank airline carrier manufacturer maker retailer insurer conglomerate subsidiary startup chain publisher business"
)
"""Whatever is one of these is a company too."""
PARTIES = words(
    "supplier buyer seller purchaser customer vendor tenant landlord borrower lender licensee licensor "
    "contractor employer employee issuer"
)
"""What a contract calls its parties, with a capital."""
COLLECTIVES = words("people police family couple pair crowd staff crew government public jury audience majority")

# Names

COMPANY_SUFFIXES = words("inc corp co ltd llc llp lp plc gmbh ag sa nv ab corporation incorporated limited company")
DESIGNATORS = COMPANY_SUFFIXES | words(
    "group holdings industries systems technologies communications enterprises international motors motor airlines "
    "airways pharmaceuticals laboratories entertainment software computer electronics bank party fc football club "
    "university college brothers bros & and energy financial partners records engineering recordings productions "
    "institution ventures pvt pty magazine wanderers rovers fm tv"
)
"""An organisation goes by its name without these."""
STANDARD_FORMS = {
    "US": "united states", "USA": "united states", "UK": "united kingdom", "USSR": "soviet union",
    "UAE": "united arab emirates", "St": "saint", "Mt": "mount", "Ft": "fort",
}  # fmt: skip
"""What a name's first word stands for in any text."""
OFFICIAL_NAMES = {
    "united states of america": "united states",
    "united kingdom of great britain and northern ireland": "united kingdom",
    "union of soviet socialist republics": "soviet union",
}
NICKNAMES = {
    "william": "bill billy will", "robert": "bob bobby rob", "richard": "dick rick", "james": "jim jimmy",
    "john": "jack johnny", "joseph": "joe", "michael": "mike mick", "thomas": "tom tommy", "edward": "ed ted eddie",
    "charles": "charlie chuck", "david": "dave", "daniel": "dan danny", "anthony": "tony", "andrew": "andy",
    "stephen": "steve", "steven": "steve", "henry": "harry hank", "nicholas": "nick", "matthew": "matt",
    "samuel": "sam", "lawrence": "larry", "gerald": "gerry jerry", "bernard": "bernie", "ronald": "ron",
    "donald": "don", "peter": "pete", "gregory": "greg", "margaret": "maggie peggy meg", "susan": "sue",
    "elizabeth": "liz betty beth", "katherine": "kate kathy", "catherine": "kate cathy", "jennifer": "jenny",
}  # fmt: skip
GENERATIONS = words("jr sr ii iii iv")
FOREIGN_LINKS = NAME_PARTICLES | words("do dos das des y")
LINKING_WORDS = FOREIGN_LINKS | words("of the and for in on at to a an & 's with from by")
"""These keep their small letter in a name, and give none to its abbreviation."""
FILLERS = words("um uh mhm mm hm hmm yeah oh okay hunh huh uhhuh yep nope wow hey")
"""They mark a transcript of speech, where the tagger takes some of them for names."""
CALENDAR = MONTHS | WEEKDAYS
