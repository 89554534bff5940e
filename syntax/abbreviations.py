"""Abbreviations whose kind says what follows them. Punkt learns the others."""

# What they stand before is never a new sentence.
LEADING = frozenset(
    "Mr Mrs Ms Mx Dr Drs Prof Messrs Mme Mlle Rev Revd Fr Hon Pres Sen Sens Rep Reps Gov Gen Lt Col Maj Sgt Cpl Pvt "
    "Capt Cmdr Adm Brig Supt Det Insp Atty Mt MR MRS DR e.g E.g eg i.e I.e ie v vs Vs cf Cf viz a.k.a approx".split()
)
# They go with the number after them: "ch. 9", "No. 5".
NUMBERING = frozenset(
    "no nos nr art arts sec secs sect ch chs chap chaps cl para paras par p pp pg n nn fig figs tab tbl eq eqs eqn ref "
    "refs vol vols pt app appx exh sch sched reg regs stat ver rev op ext apt ste rm tel doc amdt subd subsec "
    "ct supp cir".split()
)
# Those of them that are also words, and so may end a sentence.
ALSO_WORDS = frozenset("no art arts sec secs sect chap chaps par fig figs tab app ref rev doc apt".split())
# Those in lower case that spaCy parts from their full stop, with a word that plays the same part.
WITHIN_SENTENCE = {
    "approx": "about", "ca": "about", "incl": "including", "excl": "excluding", "esp": "especially",
    "resp": "respectively", "viz": "namely", "eg": "e.g.", "ie": "i.e.", "etc": "etc", "dept": "department",
    "govt": "government", "sp": "species", "spp": "species", "subsp": "species", "var": "species", "ft": "feet",
    "oz": "ounces", "lb": "pounds", "lbs": "pounds", "sq": "square", "hr": "hour", "hrs": "hours", "yrs": "years",
}  # fmt: skip
NAME_PARTICLES = frozenset("van von der den de del della di da du la le bin ibn al".split())
