"""English wordings that mark a rule, a decision, a problem and its fix, or unfinished work."""

import re


def _cue(pattern: str) -> re.Pattern[str]:
    """For text in lower case."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)")


_PLACE = r"(?:projects?|repos?|repositor(?:y|ies)|code ?bases?)"
_WORK = rf"(?:{_PLACE}|code|apps?|crates?|games?|services?|solutions?|work|stuff)"
_CLAUSE_START = r"(?:^|(?<=[.,;:!?] )|(?<=\n)|(?<=- )|(?<=and )|(?<=please )|(?<=but )|(?<=also ))"

EVERYWHERE = _cue(
    rf"(?:all|any|every|each|none)(?: one)?(?: of)? (?:my|our)(?: [\w#+.]+){{0,2}} {_WORK}"
    rf"|(?:all|any|every|whatever|whichever|across|regardless of|no matter (?:the|what|which))"
    rf"(?: the| other| future| single)? {_PLACE}"
    rf"|(?:{_WORK}|anything|everything|nothing) of (?:mine|ours)"
    r"|(?:any|every|all|whatever)[\w ]{0,24} (?:i (?:own|write|work on|maintain|touch|make|build)"
    r"|you (?:ever )?(?:write|make|do|build|touch) (?:for |with )?me|we (?:work on|build|write))"
    rf"|not (?:just|only) (?:here|(?:in |for )?this(?: one| {_WORK})?(?=[.,;!]|$))"
    rf"|(?:here|this (?:one|{_WORK})),? (?:and|or) (?:in )?(?:everywhere|anywhere|elsewhere|(?:all |any "
    rf"|every )?(?:the )?others?)"
    r"|(?:everywhere|anywhere) (?:else|i work)|global (?:rule|preference)|wherever (?:we|i|you)(?:'re"
    r"| are)? work\w*"
    r"|(?:applies|goes for|that's|holds) (?:everywhere|globally)"
)
RULE = _cue(
    rf"{_CLAUSE_START}(?:(?:never|always)(?! (?:mind|seen|heard|had|been|fails|\w+[^e]ed)\b)|avoid"
    rf"|stop (?:\w+ing|with|w)|quit \w+ing)"
    r"|(?:must|should|we|to) (?:never|always)(?! (?:get|got|see|saw|had|receive|seem|\w+[^e]ed)\b)"
    r"|(?:don'?t|do not|not) ever|ever(?=[.!]|$)"
    r"|from now on|going forward|in (?:the )?future|house (?:rule|style)s?|rules?(?=:| for| here)|convention"
    r"|no exceptions|off limits|banned|forbidden|not allowed|must not|whenever you|every time you"
    r"|(?:is|are|we're) \w+[ -]only|we (?:only use|don'?t (?:use|do|allow))"
    r"|remember(?=:| that)|i like(?! (?:it|that|this|the|your|how|what|where))"
    r"|i (?:prefer|hate|dislike|can'?t stand|don'?t (?:accept|allow))"
)
DECIDES = _cue(
    r"(?:let'?s|we(?:'ll| will|'re going to| should)|i(?:'ve| have)? decided to) (?:just )?"
    r"(?:use|go with|stick (?:with|to)|standardi[sz]e on|adopt)|(?:we're|i'm|we are) going with|go with"
    r"|(?:we|i)(?:'ve| have)? (?:decided|settled on|chose|picked)|decision(?=:)|rip out|ditch"
    r"|(?:switch(?:ing)?|migrat(?:e|ing)|we're moving)(?: \S+){0,4} to(?! (?:\S+ ){0,2}(?:branch|main"
    r"|master))"
    r"|use(?: \S+){1,5} (?:instead|rather than)|change of plans?|changed my mind"
)
ERROR = re.compile(r"\w(?:Error|Exception)\b|\b(?:FATAL|Traceback|panicked|ECONN\w+|error\[E\d+)")
EXPLAINS = _cue(
    r"root cause|caused by|the (?:cause|culprit|bug|problem|issue|fix) (?:was|is)|fixed (?:it )?by"
    r"|happen(?:s|ed) because|(?:fixe[sd]|solve[sd]) it"
)
ONE_OFF = _cue(
    r"for now|this time|(?:just )?this once|for this one|(?:for|just) today|temporar\w+|right now"
    r"|for the demo"
    r"|in a hurry|no need|for the moment|never ?mind|don'?t (?:worry|bother)|yet"
)
CHANGE = _cue(
    r"instead|no longer|any ?more|switch\w*|replac\w+|migrat(?:e|ed|ing)|mov(?:e|ed"
    r"|ing) (?:\w+ ){0,3}(?:to|off)"
    r"|rip(?:ped)? out|ditch\w*|scrap\w*|drop(?:ped)?|forget|get rid|take out|remov\w+|deleted|gone|revert\w*"
    r"|back to|change of plan|changed my mind|i was wrong|mistake|done with|actually|after all|from here on"
    r"|rather than|is out|turns out|second thoughts?|raised?|lower(?:ed)?|make it"
)
ASSENT = re.compile(
    r"\W*(?:(?:ugh|hmm+|ah|oh|well|right|good|great|cool|nice|perfect)\W+)*"
    r"(?:(?:y|ye[sp]|yeah?|yup|ya|aye|ok(?:ay)?|k|sure|fine|alright|agreed?|approved|deal|lgtm|go|proceed"
    r"|please(?= do|\W*$)"
    r"|do (?:it|that|so)|ship it|sounds? (?:good|right|great|fine|\w+ble)|makes sense|works for me|that works"
    r"|good (?:idea|call|plan)|let'?s (?:do|try|go with) (?:it|that|this)|try (?:it|that)|make it so"
    r"|why not|fair"
    r"|(?:go with )?(?:the )?(?:first|second|third|former|latter)|(?:go with )?option \w"
    r"|[1-3ab](?=\W*$))(?!\w)|👍)"
)
REFUSAL = _cue(r"no|nah|nope|not|don'?t|but|later|leave|skip|wait|think about|maybe")
PROPOSAL = _cue(
    r"recommend\w*|suggest\w*|propos\w+|i'd|i would|(?:we|i|you) (?:could|can|should)|would|how about"
    r"|what about"
    r"|options?|approach|i think|(?:want|like) me to|shall i|should i|better|simplest|best"
)
LEFT = _cue(
    r"still (?:to do|to be|missing|needs?|needed|open|empty|ha(?:s|ve) to|left|pending|fail\w+|stub\w*"
    r"|outstanding)"
    r"|(?:not|\w+n't|nothing|no)(?: \S+){0,6} yet|yet to|to-?dos?(?=:)|to do(?=:)|left to do|what's left"
    r"|left(?=:)"
    r"|remain(?:s|ing)?(?=[.:]|$| (?:are|is|work|to))|next (?:steps?|up|is|are|time|session)|next(?=:)"
    r"|unfinished"
    r"|(?:is|are|as|only|just) (?:a )?(?:stub\w*|placeholders?)|stopped (?:there|at|before)|blocked (?:on|by)"
    r"|waiting (?:on|for)|(?:haven't|have not|didn't|did not) (?:\w+ed|done|written|get to|run)"
    r"|not (?:done|started|implemented|written|wired|finished|handled|covered)|untested|uncommitted"
    r"|outstanding"
    r"|(?:do|finish|tackle|leave|pick up) [\w ]{1,40} (?:tomorrow|later|next week)"
)
FAREWELL = _cue(
    r"bye|good ?night|gotta (?:go|run)|(?:have|need|got) to (?:go|run|leave)|call it a (?:day|night)"
    r"|wrap (?:it )?up"
    r"|(?:all|it|enough|done) for (?:today|now|tonight)|stop(?:ping)? (?:here|there)|see you|tmrw|signing off"
)

# What the classifier is told, besides single words.
IN_PROMPT = {
    "rule": RULE,
    "decides": DECIDES,
    "everywhere": EVERYWHERE,
    "one-off": ONE_OFF,
    "change": CHANGE,
    "farewell": FAREWELL,
    "forbids": _cue(
        rf"{_CLAUSE_START}(?:no(?! no|,| thanks| need)|nothing|don'?t|do not)|can'?t|may not|do(?:es)? not go"
    ),
    "every": _cue(r"every\w*|any|anything|anywhere|each|all|always|never|only|whatever|nothing"),
    "here": _cue(rf"(?:in|on|for) this (?:{_WORK}|\w+)|this {_PLACE}|here|of mine|i'?m an? "),
    "obliges": _cue(
        r"must|should|ha(?:s|ve) to|needs? (?:to|an?)|go(?:es)? (?:in|into|to|through)|lives? in|stays?|gets?"
    ),
    "chooses": _cue(
        r"let'?s (?:just )?(?:use|do|go|keep|not|stick|switch|move)|go(?:ing)? with|decided?|decision"
        r"|settled|chose"
        r"|we(?:'ll| will|'re going)|stick(?:ing)? (?:with|to)|use|is fine|good enough|i want"
    ),
    "reason": _cue(r"because|since|so that|so|too \w+|says?|wants?|complain\w*|hated?|keeps? \w+ing"),
    "contrast": _cue(r"(?<=, )(?:not|no)|instead|rather than|plain|just|simple"),
    "amount": _cue(
        r"\d+ ?(?:%|[a-z]+)|(?:an?|per|each|every) (?:second|minute|hour|day|night|week|month|year)"
    ),
    "condition": _cue(r"when|if|after|until|unless|then|before|up to"),
    "trouble": _cue(
        r"\w*(?:error|exception)\w*|fail\w*|crash\w*|broken?|breaks?|bug|hangs?|freez\w+|panic\w*|flaky"
        r"|wrong|slow"
        r"|time(?:s|d)? ?out\w*|timing out|twice|leak\w*|stuck|(?:doesn|won|can|isn|don)'?t \w+"
        r"|not (?:found|work\w*)"
        r"|stopped|los[et]s?|missing|why|[45]\d\d|blank|random\w*|only (?:in|on)"
    ),
    "chore": re.compile(
        r"^(?:(?:ok|now|please|can you|could you|and|also)\W+)*(?:run|commit|push|open|show|list|explain"
        r"|rename|fix|add"
        r"|write|update|format|check|review|bump|tidy|clean|start|begin|implement|create|generate|give"
        r"|look)\b"
    ),
}
IN_REPLY = {
    "explains": EXPLAINS,
    "now": _cue(r"now"),
    "change": CHANGE,
    "promises": _cue(r"understood|noted|got it|will do|i'll|i won't|from now on|going forward|sorry"),
    "cause": _cue(
        r"because|caus\w+|due to|the (?:issue|problem|bug|culprit) (?:was|is)|found (?:the|it)|turn(?:s"
        r"|ed) out"
        r"|(?<=, )so|was(?:n't)?|were(?:n't)?|never"
    ),
    "cure": _cue(r"fix\w*|solve[sd]|resolve[sd]|works|succeeds|pass(?:es)?|no longer|stays"),
    "offers": PROPOSAL,
    "left": LEFT,
    "lectures": _cue(r"here(?:'s| is| are) (?:an?|some|how|one)|sure|certainly|you can|for example|as an ai"),
    "amount": IN_PROMPT["amount"],
}
IN_PROPOSAL = {
    "advises": _cue(
        r"recommend\w*|suggest\w*|propos\w+|i'd|i would|options?|approach|i think|how about|would"
    ),
    "change": CHANGE,
    "chore": _cue(
        r"(?:i|to) (?:can |also )?(?:run|commit|push|apply|open|continue|proceed|fix|deploy|merge)|continue"
    ),
}
