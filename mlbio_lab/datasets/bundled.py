"""The published tables that ship with the course. data/NOTICE.md has their licences."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import pandas as pd

from ..core.dataset import Dataset


def read_bundled(name: str) -> pd.DataFrame:
    with (files(__package__) / "data" / f"{name}.csv.gz").open("rb") as file:
        # copy() joins the columns into one block, which makes a wide table quick to slice.
        return pd.read_csv(file, compression="gzip").copy()


def _dataset(
    table: pd.DataFrame,
    positive: Any,
    description: str,
    about: Sequence[str] = (),
    group: str | None = None,
    batch: str | None = None,
) -> Dataset:
    X, y = table.drop(columns=[*about, table.columns[-1]]), table.iloc[:, -1]
    groups = table[group] if group else None
    batches = table[batch] if batch else None
    data = Dataset(X, y, None, groups, table.filter(about), description, batches=batches)
    return data if positive is None else data.against_rest(positive)


def breast_cancer() -> Dataset:
    """569 biopsies, malignant or benign, with 30 measurements of their cell nuclei."""
    return _dataset(
        read_bundled("breast_cancer"),
        "malignant",
        "Cell nuclei in fine-needle biopsies of breast masses, unscaled. Street, Wolberg and "
        "Mangasarian 1993; from scikit-learn 1.9.1 (BSD-3-Clause).",
    )


def heart() -> Dataset:
    """303 patients, with 13 numeric and categorical findings and a few gaps."""
    return _dataset(
        read_bundled("heart"),
        "disease",
        "Clinical findings of patients examined for coronary artery disease in Cleveland. Detrano "
        "et al. 1989, UCI repository; from Orange3 3.40.0 (GPL-3).\n"
        "Key. rest SBP: systolic blood pressure at rest (mmHg). cholesterol, fasting blood sugar: "
        "mg/dl. rest ECG: electrocardiogram at rest. max HR: highest heart rate in an exercise "
        "test. exerc ind ang: angina (chest pain) brought on by exercise, 1 for yes. ST by "
        "exercise: how far exercise lowers the ECG's ST segment. slope peak exc ST: that "
        "segment's slope at peak exercise. major vessels colored: vessels, 0 to 3, that show in "
        "fluoroscopy. thal: a thallium scan of blood flow in the heart muscle.",
    )


def leukemia() -> Dataset:
    """38 patients with ALL or AML, by 3,051 probes. `leukemia_probes` names the genes."""
    return _dataset(
        read_bundled("leukemia"),
        "AML",
        "Gene expression in acute leukaemia, already filtered, logged and standardised by array. "
        "Golub et al. 1999, Science 286:531; from Debian's r-bioc-multtest 2.54.0 (LGPL).",
    )


def leukemia_probes() -> pd.Series:
    """The description of each probe of `leukemia`, by the probe's name."""
    return read_bundled("leukemia_probes").set_index("probe")["description"]


def srbct(positive: str | None = None) -> Dataset:
    """83 samples (EWS, RMS, NB, BL) by 2,308 genes. `samples["split"]` is the published split."""
    return _dataset(
        read_bundled("srbct"),
        positive,
        "Expression log ratios of unnamed genes in small round blue cell tumours of childhood. "
        "Not all are biopsies: 40 of the 63 training samples are cell lines, among them every BL "
        "and NB. "
        "Khan et al. 2001; from ISLP 0.6.0 (BSD-3-Clause).",
        about=["split"],
    )


def alzheimer() -> Dataset:
    """333 people, impaired or control, by 127 analytes in spinal fluid."""
    return _dataset(
        read_bundled("alzheimer"),
        "impaired",
        "Analytes in cerebrospinal fluid, already transformed. Craig-Schapiro et al. 2011, PLoS "
        "ONE 6:e18850; from Debian's r-cran-modeldata 1.1.0 (MIT).",
    )


def serum_spectra() -> Dataset:
    """16 spectra of 8 patients (the `groups`) from two laboratories, in 4,238 m/z bins."""
    return _dataset(
        read_bundled("serum_spectra"),
        "cancer",
        "MALDI spectra of serum in pancreatic cancer and controls, two for each patient, summed in "
        "bins of 10 points. Fiedler et al. 2009, doi:10.1158/1078-0432.CCR-08-2701; from Debian's "
        "r-cran-maldiquant 1.22 (GPL >= 3).",
        about=["patient", "laboratory"],
        group="patient",
    )


def blood_cells() -> Dataset:
    """600 single blood cells, given interferon beta or not, as raw counts of 5,600 genes."""
    return _dataset(
        read_bundled("blood_cells"),
        "interferon",
        "Raw UMI counts in single blood cells, untreated or given interferon beta. Donors are not "
        "recorded. Kang et al. 2018, doi:10.1038/nbt.4042; from conda-forge's r-harmony 1.2.4 "
        "(GPL-3).",
    )


def bladder(positive: str | None = None) -> Dataset:
    """57 arrays of five kinds of bladder tissue, by 3,000 probes. The `batches` are five runs."""
    return _dataset(
        read_bundled("bladder"),
        positive,
        "Gene expression in bladder tissue, already normalised and logged: normal, biopsy, "
        "superficial tumour with or without carcinoma in situ (sTCC+CIS, sTCC-CIS), and "
        "muscle-invasive tumour (mTCC). Dyrskjot et al. 2004, Cancer Research 64:4040, with "
        "batches as in Leek et al. 2010; from Debian's r-bioc-bladderbatch 1.36.0 (Artistic-2.0).",
        about=["batch"],
        batch="batch",
    )


def yeast_expression(positive: str | None = None) -> Dataset:
    """4,381 genes (ribosome, proteasome, respiration, unlabelled) at 23 time points."""
    return _dataset(
        read_bundled("yeast_expression").set_index("gene"),
        positive,
        "Yeast gene expression through the cell cycle (cdc15). An unlabelled gene is not a known "
        "negative. Spellman et al. 1998, Mol Biol Cell 9:3273, with labels from Brown et al. 2000; "
        "from Debian's r-cran-minerva 1.5.10 and Orange3 3.40.0 (GPL-3).",
    )


def splice(positive: str | None = None) -> Dataset:
    """3,000 sequences (donor, acceptor, neither). Columns "-30" to "+30" count from the middle."""
    table = read_bundled("splice")
    positions = [f"{i:+d}" for i in range(-30, 31) if i]
    bases = pd.DataFrame(map(list, table["sequence"]), columns=positions, dtype="category")
    return _dataset(
        pd.concat([bases, table], axis=1),
        positive,
        "Primate DNA around possible splice junctions, without duplicates. Towell, Noordewier and "
        "Shavlik, UCI repository; from Debian's r-cran-mlbench 2.1-3 (GPL-2).",
        about=["sequence"],
    )


def tax_evasion() -> Dataset:
    """Ten invented tax returns: small enough to work naive Bayes or a tree by hand."""
    rows = [
        ("yes", "single", 125, "no"),
        ("no", "married", 100, "no"),
        ("no", "single", 70, "no"),
        ("yes", "married", 120, "no"),
        ("no", "divorced", 95, "yes"),
        ("no", "married", 60, "no"),
        ("yes", "divorced", 220, "no"),
        ("no", "single", 85, "yes"),
        ("no", "married", 75, "no"),
        ("no", "single", 90, "yes"),
    ]
    table = pd.DataFrame(rows, columns=["refund", "marital status", "income", "evades"])
    return _dataset(table, "yes", "An invented textbook table; income is in thousands.")
