"""The regular inflection of each language, on folded words.

A paradigm is two lists. The first holds changes, `inflected>base`, to the end of a word. The second
holds endings, any of which may follow the inflected side; `-` is the empty string.
"""

_FINNISH_CASES = "n t ssa sta lla lta lle na ksi"

PARADIGMS: dict[str, list[tuple[str, str]]] = {
    "en": [("s> es> ies>y ves>f ves>fe men>man ing> ing>e ed> ed>e ied>y", "-")],
    "fr": [
        ("s> x> aux>al aux>ail", "-"),
        ("e> e>er euse>eux euse>eur ive>if nne>n lle>l tte>t sse>s che>c trice>teur", "- s"),
        ("ee>er ant>er eant>er ant>re ant>ir issant>ir i>ir ie>ir u>re ue>re", "- s"),
        ("ent>er ent>ir ent>re issent>ir t>ir t>re it>ir d>dre ait>er", "-"),
    ],
    "es": [
        ("s> es> ces>z a>o as>o a> as>", "-"),
        ("it>o it>a cit> ad>ar id>er id>ir", "o a os as"),
        ("a>ar an>ar e>er en>er e>ir en>ir ando>ar iendo>er iendo>ir yendo>er", "- se"),
    ],
    "it": [
        ("i>o i>e i>a i>io e>a a>o e>o he>a hi>o he>o ce>cia ge>gia", "-"),
        ("at>are it>ire ut>ere in>o ett>o", "o a i e"),
        ("a>are ano>are e>ere ono>ere e>ire ono>ire ando>are endo>ere endo>ire", "-"),
    ],
    "de": [
        ("e> en> er> ern> es> em> n> s> se> nen> en>e en>um en>a", "-"),
        ("t>en et>en t>n end>en nd>n", "- e en er es em"),
        ("ig> ig>e lich> isch> ern> er> st>", "e en er es em"),
        ("chen> chen>e", "-"),
    ],
    "nl": [
        ("e> en> s> n> eren> ers> t>en >en", "-"),
        ("je> tje> pje> etje>", "- s"),
        ("end>en d>en t>en", "- e"),
    ],
    "sv": [
        ("en> et> n> t> ar> er> r> or>a ar>e na> ena> et>e a> e> tt> tt>d t>d", "- s"),
        ("ar> er> r> or>a ar>e >e", "na"),
        ("er>a ande>a ende> ad>a ade>a at>a d>a da>a t>a > eer>eum", "- s"),
        ("ig> ig>a", "- a t"),
    ],
    "fi": [
        (
            "a>a o>o u>u y>y i>i e>e e>i e> i> ee>e se>nen kse>s aa>as ii>is ime>in de>si he>s"
            " ee>ut",
            _FINNISH_CASES,
        ),
        (
            "i>a i>i i>e i> oi>a oi>o ui>u ui>uu yi>y ei>i ei>e ai>as ai>aa ii>is si>nen ksi>s"
            " imi>in hi>s",
            "ssa sta lla lta lle na ksi a en den ta in hin siin ne neen",
        ),
        ("oj>a oj>o uj>u yj>y ej>i", "a en"),
        ("aa>a oa>o ua>u ya>y ia>i ea>i ea>e ta> ta>i tta> tta>si sta>nen sten>nen sten>si", "-"),
        ("aan>a oon>o uun>u yyn>y iin>i een>i eeseen>e aaseen>as seen>nen kseen>s teen>si", "-"),
        ("han> hon> hun> hen> sten>s nta>mi hden>ksi hta>ksi", "-"),
        ("ettu>aa etty>aa attu>ata oitu>oida eltu>ella unut>ua uneita>ua", "- a na ja"),
        ("a>aa a>ata o>oa u>ua i>ia i>ida e>ea e>la e>ta e>a kse>sta", "va vat via massa"),
        ("aa>ata ea>eta oa>ota", "va vat via massa"),
        ("aa>ata oo>oa uu>ua ii>ia i>ida ee>ea ee>la ee>ta ee>a ksee>sta", "-"),
    ],
    "cs": [
        (">", "a u e i y em ovi ove um ech ich ach ami emi ou"),
        (">a", "y e u ou o ach am ami i -"),
        (">o", "a u e em ech y um -"),
        (">e", "i em ich im emi ete ata -"),
        (">y", "a e i o ou eho emu em ym ych ymi ech ach ami -"),
        ("ov> ov>o ov>a n> n>a n>o at>a en>it an>at", "y a e i ou eho em ym ych ymi"),
        (">i", "ho mu m ch mi"),
        ("a>at aji>at i>it i>et eji>et uje>ovat uji>ovat e>at ajici>at ici>it ici>et", "-"),
        ("ujici>ovat ejici>et aje>at eje>at eji>at ou>at e>t ou>t il>it al>at", "-"),
        ("ci>k ce>ka ze>ha se>cha ce>kat cou>kat", "-"),
    ],
}

_DUTCH_VOWELS = " ".join(
    f"{vowel}{inflected}>{vowel}{vowel}{base} {vowel}{vowel}{base}>{vowel}{inflected}"
    for vowel in "aeou"
    for inflected, base in zip("dgklmnprtvz", "dgklmnprtfs", strict=True)
)
_DOUBLED = " ".join(f"{letter}{letter}>{letter}" for letter in "bdfgklmnprst")

# Changes, `inflected>base`, to what is left of a word when its ending is gone.
ALTERNATIONS: dict[str, str] = {
    "en": _DOUBLED,
    "es": "ueg>ug uel>ol uerm>orm ient>ent",
    "nl": f"{_DOUBLED} {_DUTCH_VOWELS} v>f z>s t>tt",
    "sv": "l>el r>er n>en mm>m nn>n",
    # Consonant gradation goes both ways: `ranta`, `rannalla` but `lammas`, `lampaat`.
    "fi": "k>kk p>pp t>tt d>t v>p nn>nt mm>mp ll>lt rr>rt ng>nk >k j>k"
    " kk>k pp>p tt>t t>d nt>nn mp>mm lt>ll rt>rr nk>ng p>v",
    "cs": "k>ek c>ec s>es n>en v>ev l>el ek>k en>n el>l om>um ol>ul oz>uz eh>ih",
}
