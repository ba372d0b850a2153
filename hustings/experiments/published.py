"""The figures that Subramanian, Cohn and Baldwin (2018) report."""

_LANGUAGES = ("da", "nl", "en", "fi", "fr", "de", "it", "pt", "es", "sv", "All")
TABLE_3 = {
    system: dict(zip(_LANGUAGES, values, strict=True))
    for system, values in {
        "BoW-NN": (0.35, 0.41, 0.39, 0.30, 0.36, 0.33, 0.33, 0.32, 0.38, 0.46, 0.36),
        "BoT-NN": (0.33, 0.41, 0.43, 0.34, 0.37, 0.35, 0.38, 0.38, 0.39, 0.42, 0.38),
        "AE-NN": (0.35, 0.40, 0.43, 0.33, 0.36, 0.37, 0.37, 0.31, 0.39, 0.36, 0.38),
        "CNN": (0.31, 0.34, 0.40, 0.30, 0.37, 0.35, 0.31, 0.28, 0.35, 0.36, 0.35),
        "Bi-LSTM": (0.38, 0.39, 0.45, 0.38, 0.42, 0.40, 0.37, 0.43, 0.42, 0.41, 0.40),
        "Bi-LSTM(+up)": (0.38, 0.43, 0.47, 0.39, 0.44, 0.41, 0.39, 0.46, 0.41, 0.44, 0.42),
        "Joint-sent": (0.44, 0.52, 0.49, 0.44, 0.48, 0.45, 0.49, 0.44, 0.50, 0.49, 0.48),
        "Joint": (0.40, 0.50, 0.50, 0.41, 0.49, 0.45, 0.52, 0.44, 0.49, 0.46, 0.47),
        "Joint-struc": (0.43, 0.50, 0.49, 0.42, 0.48, 0.46, 0.52, 0.43, 0.50, 0.46, 0.48),
    }.items()
}
TABLE_4 = {
    system: {"r": r, "rho": rho}
    for system, r, rho in (
        ("BoC", 0.18, 0.20),
        ("HCNN", 0.24, 0.26),
        ("HNN", 0.28, 0.32),
        ("Joint-doc", 0.30, 0.37),
        ("Joint", 0.46, 0.54),
        ("Joint-struc", 0.50, 0.63),
    )
}
TABLE_5 = {"AE-NN": {"All": 0.31}, "Bi-LSTM(+up)": {"All": 0.36}, "Joint-struc": {"All": 0.42}}
TABLE_6 = {
    system: dict(zip(("RILE r", "RILE rho", "CHES r", "CHES rho"), values, strict=True))
    for system, values in {
        "CLS": (0.11, 0.10, 0.09, 0.07),
        "PCA": (0.26, 0.17, 0.01, 0.02),
        "Joint-struc": (0.46, 0.42, 0.42, 0.42),
        "Joint-struc, literal rules: coal": (0.51, 0.45, 0.49, 0.45),
        "Joint-struc, literal rules: + esim": (0.52, 0.47, 0.50, 0.46),
        "Joint-struc, literal rules: + ploc": (0.54, 0.56, 0.53, 0.56),
        "Joint-struc, literal rules: + temp": (0.54, 0.57, 0.55, 0.61),
    }.items()
}
