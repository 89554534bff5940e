"""The word lists that several extractors share. Words are spelled as `Sentence.forms` spells them."""

from sys import intern

from ..syntax.morphology import verb_forms
from .extraction import ContextKind


def words(listed: str) -> frozenset[str]:
    """Interned, as tags and labels are, so that a look-up finds one without comparing its letters."""
    return frozenset(map(intern, listed.split()))


def phrases(listed: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(phrase.split()) for phrase in listed.split(","))


def fixed_phrases(listed: str) -> frozenset[str]:
    """Idioms, which are one node each in a parse."""
    return frozenset(phrase.strip() for phrase in listed.split(","))


def _kinds(**listed: frozenset[str]) -> dict[str, ContextKind]:
    return {word: kind for kind, members in listed.items() for word in members}  # pyright: ignore[reportReturnType]


# What opens a noun phrase

PLAIN_DETERMINERS = words("the a an this these those my your his her its our their")
"""Articles, possessives and demonstratives, but for "that", which more often opens a clause."""
PERSONAL_SUBJECTS = words("i we you he she it they")

# Negation

NEGATIVE_ADVERBS = words("not n't nt never neither nor no")
NEGATIVE_QUANTIFIERS = words("no not none neither nobody nothing nowhere noone")
NEGATIVE_VERBS = verb_forms("fail refuse decline neglect forget omit") | {"unable"}
"""Before "to", these say that the next verb did not happen."""
EXCEPTIONS = words("except excluding excepting")
LIMITING_WORDS = (
    NEGATIVE_ADVERBS
    | NEGATIVE_QUANTIFIERS
    | words("few fewer only solely rarely seldom hardly scarcely barely unable unlikely impossible illegal")
    | EXCEPTIONS
    | verb_forms("refuse avoid stop cease ban forbid prohibit prevent bar deny lack")
)
"""With one of these, a clause is true only whole: "never flew in winter" does not give "never flew"."""
SELECTING_WORDS = words(
    "only leading first last second third next same sole all every each any no few "
    " most those anyone anything everyone everything someone something"
)
"""What these pick out depends on all that follows: "the first ship to sail" is not "the first ship"."""
DOUBTING_ADVERBS = words(
    "perhaps maybe possibly probably presumably supposedly allegedly reportedly apparently seemingly purportedly"
)
HEDGING_PHRASES = fixed_phrases(
    "from time to time, on average, on balance, on net, in part, by default, in general, in theory, in principle, "
    "at times, at first, on occasion, in some cases, in many cases, in most cases, in certain cases, in rare cases, "
    "for now, as needed, as necessary, as appropriate, as applicable, as required, in some ways, in a sense"
)
HEDGES = (
    DOUBTING_ADVERBS
    | HEDGING_PHRASES
    | words("hopefully ideally likely almost nearly sometimes occasionally often usually generally typically formerly")
    | words("normally mostly partly partially initially originally previously")
)
"""These stay in the relation, wherever they stand."""

# What a verb, noun or adjective does to the clause that it takes

ATTITUDE_VERBS = _kinds(
    attribution=verb_forms(
        "say tell add state report claim announce argue assert allege suggest indicate note explain write "
        "declare insist maintain contend warn complain promise testify reply respond answer comment remark "
        "conclude find show reveal confirm admit acknowledge concede stress emphasize emphasise imply hint "
        "mention observe recall charge boast swear vow pledge threaten assure inform hear read tweet shout "
        "whisper propose agree rule caution demonstrate prove signal"
    ),
    belief=verb_forms(
        "believe think suspect suppose assume expect fear feel guess imagine reckon presume predict forecast "
        "estimate speculate hypothesize hypothesise theorize worry dream pretend bet consider convince trust "
        "anticipate seem appear decide figure"
    ),
    denial=verb_forms("deny doubt dispute refute reject disprove contest disagree"),
    wish=verb_forms("wish hope want pray prefer demand request urge recommend require order desire intend plan"),
    question=verb_forms("ask wonder inquire enquire question"),
)
ATTITUDE_NOUNS = _kinds(
    attribution=words(
        "claim claims report reports allegation allegations rumor rumors rumour rumours statement suggestion "
        "suggestions argument assertion accusation accusations warning story word evidence sign signs"
    ),
    belief=words(
        "belief view idea notion theory hypothesis assumption fear fears concern concerns suspicion "
        "speculation possibility chance risk expectation impression guess myth misconception opinion "
        "possible likely probable plausible conceivable sure certain confident convinced afraid worried"
    ),
    denial=words("denial doubt doubts lie false untrue unlikely impossible doubtful improbable"),
    wish=words("hope hopes wish demand demands request plan aim goal dream hopeful essential vital"),
)
"""Adjectives too: "it is unlikely that"."""
FACTIVES = verb_forms("know realize realise regret discover notice remember forget learn resent") | words(
    "fact aware unaware glad sorry surprised surprising pleased proud"
)
"""These presuppose their clause, even when negated."""
AFFIRMING = words("true clear obvious evident")
"""These claim their clause, unless negated or hedged."""

SEEKING_VERBS = verb_forms("want seek need require look search lack imagine demand")
"""The object of one of these need not exist."""

INVERTING_VERBS = words("had should were")
"""Before their subject, these open a condition: "Had it rained"."""
QUESTION_WORDS = words("who whom whose what which when where why how")
QUANTIFIERS = words(
    "no any every each all those anyone anybody anything everyone everybody nobody nothing none whoever"
)
"""A relative clause after one of these sets a condition: "anyone who cheats"."""

# Verbs with two objects

GIVING_VERBS = verb_forms("give send offer show teach hand lend sell award grant pay owe bring pass promise")
TWO_OBJECT_VERBS = GIVING_VERBS | verb_forms("call name elect appoint make consider declare tell ask cost deny")

# Coordination that does not distribute

COLLECTIVE_PREPOSITIONS = words("between among amongst amid")
RECIPROCAL_VERBS = verb_forms(
    "meet marry wed divorce merge collide agree disagree differ converge diverge overlap interact cooperate "
    "collaborate compete clash quarrel argue fight separate split combine unite react bond coincide intersect "
    "alternate match kiss reconcile negotiate team mix fuse join connect link relate date correlate"
)
"""Without an object, these take their subjects together: "Ravi and Greta met"."""
JOINT_SUBJECT_VERBS = verb_forms("share form constitute comprise total exchange swap outnumber surround account")
JOINT_OBJECT_VERBS = verb_forms(
    "combine mix blend merge compare contrast connect link separate unite swap confuse distinguish consist "
    "compose divide split reconcile balance total mean"
)
JOINT_NOUNS = words(
    "mixture mix blend combination sum total ratio product merger union intersection junction confluence "
    "border alloy compound marriage pair couple team duo alliance coalition"
)
JOINT_WORDS = words(
    "together jointly collectively combined apart same similar different identical equal equivalent alike "
    "compatible incompatible married related mutually total"
)
COLOURS = words("black white red green blue yellow brown grey gray orange purple pink gold silver")
OPEN_ENDED = words("more less fewer older younger higher lower greater later earlier so above below over under")
"""After "or", these make a range and not a choice: "65 or older"."""

# Time

MONTHS = words("january february march april may june july august september october november december")
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
DAYS = WEEKDAYS | words("today yesterday tomorrow tonight")
TIME_NOUNS = MONTHS | DAYS | words("morning afternoon evening night day week month year season time times")

# Adverbs

PARTICLES = words("on off up down out back away around over apart aside")
ASIDE_PHRASES = fixed_phrases(
    "for example, for instance, as a result, as a consequence, in addition, in fact, of course, as such, as well, "
    "in particular, in contrast, by contrast, in turn, in other words, on the other hand, in short, after all, "
    "in response, at last, by the way, in any case, in any event, in summary, in conclusion, as expected, among others"
)
DISCOURSE_ADVERBS = ASIDE_PHRASES | words(
    "also however then thus therefore moreover furthermore nevertheless nonetheless indeed instead meanwhile "
    "hence so too additionally consequently though anyway respectively both all each either please well yet "
    "likewise similarly e.g. i.e. namely accordingly thereby besides etc etc."
)
"""These tie a clause to the text around it, and are no part of its fact."""
