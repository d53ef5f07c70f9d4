"""Which colours make which marker. People print these, so they are a stored format: never change one.

A marker is a ring of 15 slots, counted clockwise. The first and the last make the plate at its front, and
the 13 between them spell its code. The codes come from a search for rings that differ in at least six slots
however they are turned, in four from any mirror image, and somewhere in every half ring.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

KIT_VERSION = 1
SLOTS = 15
MARKER_MM = 44.0

MarkerId = str
MarkerSide = Literal["hero", "zombie"]


class Ink(IntEnum):
    # No green, which melts into grass. The four colours also differ in lightness, which JPEG keeps sharp.
    CYAN = 0
    MAGENTA = 1
    YELLOW = 2
    BLUE = 3
    HERO_PLATE = 4
    ZOMBIE_PLATE = 5


@dataclass(frozen=True)
class Marker:
    id: MarkerId
    side: MarkerSide
    slots: tuple[Ink, ...]


_HERO_CODES = """
    BCBMCYMBYCCBM YMCBMCMMYBCMC MYCMCYCBYYMBY YBCYBMBMYCYYM
    CMCBMYYBMCMYM CYMYCMBCMMCBY YBMYMYYCBYCBY CYMCMBYMYYBYC
    YCBMYCCMCMCBC CBMBYMYCMMYMC BCMCYBYYBCYCM BYCBCCMBCMYMB
    MBYBYCYYCMYCY CBYMCBYCMYYBM CMBMCCBYMBYCY CYYMCYCYBYBMY
"""
_ZOMBIE_CODES = """
    BYMMBCYMCYCBC YMYBMBMCMBBCY BYCYMCBYMYCCY YCMBCBYCMCBCC BMCBCMYBCBBYC
    MBBMYCYBCYCYM CBCCBYMCMBCYC MYCBBYBYBMCYB YBCBMYMYMYMMC YMCBCYCMBYYBY
    YMBYYCYCYCBYM BMYMCYMCBCCYM YMBMMYBMCBYBC YCYMYCBMBCYYC YCBYBMYMBCCBY
    BMCYBCCYCBYCM YCCYMYMBCBCMB MCYBMMBMYBCBY YMYMCBCBCMYYB BMMBYCMCBYMCY
    BYCBMBMMBCYBM CMCMMBYBMBCMY CBMCCYBYBCBMB MYMCMBMBCMMYC CBYMYMYYBMYCB
    CYMCYBYMMBYMB YYMBCYCBMCYCM CYBYMYBCMYMMY YCYCMYBYYBYMY CBYMBCMMBMBCY
    CMYCYMYYCBMBY YMYBYMCYYMCBC MCMBYCMYMMBMB MYBYCYCMCYMMB CBYCYBMYYCMBC
    CYCMYMBYMMYBC MBYBCBYYCMYBM MMYCBYBCBCBYB CBMBMCYYBYBYM MYBCCMYBCYMBY
    MYBMYMCBYYBCM YCBCBCYMMYMYB YYMYBCMBCMBMC YBMBYMCMYYCYB YBCYBYCYMBMYY
    BYYCBCMBMYCMB YBYMBCYYBYMCM CCMYMBMBYCYBC BYBCMBYYMCMYC MCMYBBMCMBMYM
    CMBYBMCMCYMCC MBCYMBCBYYMYC CYBCBCMCMCYYM BCYYMYCMCMBYB BCCMCBMBYCBCY
    YMYCBCYMYMBYY CYYMBMCBMCYCY CYMYCYCYBCCBM BCBYCBMYBMYYM MYYBYMBYMBCMC
    CBBCMCYMBMYMY BMCMYCMMCYBCB CYMBCYBCMCBYY MBCYCYYCYBMCM BMYYMCYMBMCMC
    YCCMBYBCYBCYM BCBMYBMCYYBMC MBMMCMCMYCYCB MCYCBMMCBMYMC MCBMMBYMYMYCY
    YMCMYBMCCBMBM BCYCCMYBYCMBM YBMCBMCBCMCCY CMBCYMYBYBYYM CYYBCMYMYBMYB
    BCMCYYCBCBMCB YBMYCMYCCYCBM BMBCBCYCYCMMB BCMCMBCBMMYBY MBCBYBYMCCBMY
"""


def _markers(side: MarkerSide, plate: Ink, codes: str) -> tuple[Marker, ...]:
    return tuple(
        Marker(f"{side[0].upper()}{number}", side, (plate, *(Ink("CMYB".index(c)) for c in code), plate))
        for number, code in enumerate(codes.split(), start=1)
    )


HEROES = _markers("hero", Ink.HERO_PLATE, _HERO_CODES)
ZOMBIES = _markers("zombie", Ink.ZOMBIE_PLATE, _ZOMBIE_CODES)
MARKERS = HEROES + ZOMBIES
USUAL_HEROES, USUAL_ZOMBIES = 10, 30
"""How many to print: ten players, a horde of two zombies for each, and a spare for each hero who turns."""
BY_ID = {marker.id: marker for marker in MARKERS}
