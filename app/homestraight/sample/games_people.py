"""Real nations and fictional athletes: a common given name, and a surname made up from two halves."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import NamedTuple


class Nation(NamedTuple):
    code: str
    name: str
    language: str
    strength: float  # in standard deviations of an athlete's talent


@dataclass(frozen=True, eq=False)
class Athlete:
    id: str
    name: str
    nation: Nation
    talent: float


# fmt: off
NATIONS = tuple(Nation(*row) for row in (
    ("USA", "United States", "en", 2.2), ("CHN", "China", "zh", 1.7),
    ("GBR", "Great Britain", "en", 1.7), ("AUS", "Australia", "en", 1.4),
    ("FRA", "France", "fr", 1.4), ("JPN", "Japan", "ja", 1.2), ("ESP", "Spain", "es", 1.2),
    ("GER", "Germany", "de", 1.1), ("ITA", "Italy", "it", 1.1), ("CAN", "Canada", "en", 1.1),
    ("NED", "Netherlands", "nl", 1.0), ("BRA", "Brazil", "pt", 0.9),
    ("NZL", "New Zealand", "en", 0.8), ("MEX", "Mexico", "es", 0.7), ("KEN", "Kenya", "sw", 0.4),
    ("ARG", "Argentina", "es", 0.4), ("SWE", "Sweden", "sv", 0.4), ("POL", "Poland", "pl", 0.3),
    ("NOR", "Norway", "sv", 0.3), ("JAM", "Jamaica", "en", 0.2), ("BEL", "Belgium", "nl", 0.2),
    ("SUI", "Switzerland", "de", 0.2), ("IRL", "Ireland", "en", 0.1), ("IND", "India", "hi", 0.1),
    ("RSA", "South Africa", "en", 0.1), ("DEN", "Denmark", "sv", 0.1), ("POR", "Portugal", "pt", 0),
    ("COL", "Colombia", "es", 0), ("AUT", "Austria", "de", 0), ("CHI", "Chile", "es", -0.2),
    ("CUB", "Cuba", "es", -0.2), ("TAN", "Tanzania", "sw", -0.4),
))

# By language: men's given names, women's, and the first and second halves of surnames.
NAMES = {
    "de": ("Anton Emil Felix Jonas Lukas Moritz Nils Till",
           "Anja Frieda Greta Jule Lena Mila Nele Ronja",
           "Wolken Funken Nebel Birnen Tannen Morgen Finken Kiesel", "tal bach ried steg hain brunn"),
    "en": ("Alfie Caleb Dylan Ethan Finn Isaac Jonah Miles Noah Owen Reuben Theo",
           "Amber Cora Erin Freya Hazel Imogen Jade Maya Nora Paige Tess Willa",
           "Thistle Bramble Pepper Otter Maple Cinder Wren Clover Amber Quill Marrow Pebble Fable Lark",
           "wick combe mere brook holt stow gale by shaw fold"),
    "es": ("Adrián Bruno Diego Hugo Iker Mateo Nicolás Tomás",
           "Alba Camila Elena Inés Lucía Noa Paloma Ximena",
           "Valde Monte Torre Villa Peña Fuente Campo Ribera Soto",
           "luna brisa nube trigo faro limón cierzo alondra"),
    "fr": ("Bastien Émile Gaspard Jules Léo Maël Rémi Théo",
           "Anaïs Chloé Élise Inès Léonie Maëlle Manon Zoé",
           "Clair Beau Mont Val Roche Fleur Bois Pré", "brume lune sauge plume givre nuage"),
    "hi": ("Arjun Dev Ishaan Kabir Nikhil Rohan", "Anika Diya Isha Kavya Meera Tara",
           "Megh Chand Neel Kamal Pavan Sagar", "vanikar tarekar dhwani lekhi purikar"),
    "it": ("Dario Elio Enzo Luca Marco Nico Pietro Tommaso",
           "Alessia Bianca Chiara Gaia Ilaria Livia Marta Viola",
           "Monte Bella Fior Casta Val Sasso Campo Riva", "nuvola brezza lampo menta vela grillo"),
    "ja": ("Daiki Haruto Itsuki Kaito Ren Riku Sota Yuma",
           "Akari Aoi Hina Koharu Mio Rin Saki Yuna",
           "Kumo Hotaru Niji Tsubame Kasumi Momiji Kohaku Nagi", "zaki mori gawa bashi dani hara"),
    "nl": ("Bram Daan Jelle Joris Lars Sem Stijn Thijs",
           "Anouk Femke Fleur Lieke Lotte Noor Roos Sanne",
           "Wolken Tulpen Reiger Nevel Wilgen Merel Kiezel", "dijk sloot veen kade horst gracht"),
    "pl": ("Bartek Filip Igor Kacper Olek Tymon", "Hania Iga Kinga Lena Maja Zosia",
           "Chmuro Wiatro Klono Mgło Iskro Rosno", "wiak lasik polak brzeg wicz"),
    "pt": ("Caio Davi Duarte Enzo Gonçalo Heitor Rui Tiago",
           "Beatriz Clara Iara Joana Leonor Luana Marina Taís",
           "Monte Vale Rio Serra Porto Campo Vila", "nuvem brisa luar maré trevo sabiá"),
    "sv": ("Aksel Elias Emil Henrik Isak Mads Oskar Viggo",
           "Alma Astrid Ebba Freja Ingrid Liv Saga Signe",
           "Sky Tind Dugg Lyng Måne Glimt Rim Svale", "vik dal holm lund strand fors"),
    "sw": ("Amani Baraka Faraji Imara Jabari Juma", "Asha Imani Neema Rehema Subira Zuri",
           "Mwa Ki Wa Nya Ma", "nyota wingu pepo mvua limani ziwa"),
    "zh": ("Bo Chen Hao Jun Kai Lei Tao Yu", "Fang Hua Jia Lan Lin Mei Ning Xin",
           "Yun Xing Song Qing Hai Feng Yue Zhu", "he lan quan ling xi gu"),
}
# fmt: on


class Registry:
    """Makes athletes. No two have the same name."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._names: set[str] = set()

    def enrol(self, nation: Nation, gender: str) -> Athlete:
        men, women, heads, tails = NAMES[nation.language]
        pools = (men if gender == "men" else women).split(), heads.split(), tails.split()
        while (name := "{} {}{}".format(*map(self._random.choice, pools))) in self._names:
            pass
        self._names.add(name)
        return Athlete(f"a{len(self._names)}", name, nation, self._random.gauss(0, 1))
