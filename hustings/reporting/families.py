"""What readers are told that each family of PSL rules stands for."""

FAMILIES = {
    "national": "national coalitions",
    "national_transitive": "partners' partners, nationally",
    "european": "European coalitions",
    "european_transitive": "partners' partners, in Europe",
    "similarity": "similar manifestos",
    "ratio": "the share of right units",
    "temporal": "the party's previous manifesto",
}
