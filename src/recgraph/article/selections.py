"""The lists that the article's sentences and tables run over, picked from `Findings`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from recgraph.catalogue import MODELS, models_of
from recgraph.claims.learning import METRIC_OF_SEGMENT
from recgraph.claims.taste import FINDINGS
from recgraph.findings import Findings, Number
from recgraph.findings.numbers import leader
from recgraph.findings.reasons import REASON_OF_FILTER

REASONS_TO_SET_ASIDE = ("unreadable", "unknown_users", "unknown_items", "repeats", "seen", "untrained")


@dataclass(frozen=True)
class Selections:
    """Templates see this as `selected`. Lists of models are in the catalogue's order."""

    findings: Findings

    @property
    def sar_variants(self) -> list[str]:
        """SAR under each fixed similarity, with decay and without."""
        return [model for model in models_of("sar") if "similarity" in MODELS[model].fixed]

    @property
    def contestants(self) -> list[str]:
        """The models that ran, with the most accurate variant of SAR standing for the others."""
        variants = self.sar_variants
        best_variant = leader(self.findings.numbers, variants)
        return [model for model in self.findings.models if model == best_variant or model not in variants]

    @property
    def level_with_top(self) -> list[str]:
        """The other models that cannot be told from the top scorer."""
        return self._others_that("keeps_up", self.findings.models, "leader")

    @property
    def level_in_sar(self) -> list[str]:
        """The other SAR models that cannot be told from the best of them."""
        ran = [model for model in self.findings.models if model in models_of("sar")]
        return self._others_that("keeps_up_in_sar", ran, "sar.leader")

    @property
    def segments(self) -> dict[str, str]:
        """The segments in which learned models were compared with heuristics, each with its metric."""
        claims = self.findings.claims
        repeats_overall = {"overall"}
        if claims["segments.q2.winner"] is None:
            repeats_overall.add("q1")
        if not claims["evaluation.has_tail"]:
            repeats_overall.add("head")
        return {
            segment: metric
            for segment, metric in METRIC_OF_SEGMENT.items()
            if segment not in repeats_overall and claims[f"segments.{segment}.winner"]
        }

    @property
    def most_listed(self) -> list[tuple[str, Number]]:
        """The titles that the advised model lists most, each with the share of lists that hold it."""
        titles = self.findings.titles.get("showcase.most_listed", ())
        numbers = self.findings.numbers
        return [(title, numbers[f"showcase.most_listed.p{place}"]) for place, title in enumerate(titles, 1)]

    @property
    def imagined_users(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """What each imagined user has, and what the advised model lists for them."""
        titles = self.findings.titles
        users = sorted(key.removesuffix(".has") for key in titles if key.endswith(".has"))
        return [(titles[f"{user}.has"], titles[f"{user}.list"]) for user in users]

    @property
    def roles(self) -> list[str]:
        """The roles, such as "user" and "time", of the columns that were used."""
        reading = self.findings.reading
        return [role for role in reading.columns if (role, reading.weights) != ("weight", "ignored")]

    @property
    def unusable_rows(self) -> list[tuple[str, int]]:
        """The rows that were left out, though no filter asked for it: by reason, the commonest first."""
        left_out = self.findings.dataset.left_out
        reasons = [reason for reason in sorted(left_out) if reason not in REASON_OF_FILTER.values()]
        return [(reason, left_out[reason]) for reason in sorted(reasons, key=lambda each: -left_out[each])]

    @property
    def shows_ids(self) -> bool:
        """Whether figures label every item by its id, and none by a title or by its rank."""
        return not self.findings.numbers["items.titled"] and not self.findings.numbers["items.by_rank"]

    @property
    def hides_values(self) -> bool:
        """Whether a condition is shown with a count in place of its values, which may be private."""
        return any(re.search(r"<[\d,]+ values?>$", each.text) for each in self.findings.reading.filters)

    @property
    def signals(self) -> list[str]:
        """The signals that the blend weighs, by name, and `recent_32` before `recent_128`."""
        keys = (key for key in self.findings.numbers if key.startswith(("blend.weights.", "replay.weights.")))
        names = {key.rpartition(".")[2] for key in keys}
        return sorted(names, key=lambda name: (name.partition("_")[0], len(name), name))

    def share_of_rows(self, rows: int) -> float:
        """That many rows as a share of all that were read, those left out included."""
        return rows / self.findings.reading.rows

    def chosen_values(self, model: str) -> dict[str, Number]:
        """What tuning chose for the model, by parameter."""
        prefix = f"tuned.{model}."
        numbers = self.findings.numbers
        values = {key.removeprefix(prefix): numbers[key] for key in sorted(numbers) if key.startswith(prefix)}
        if model in MODELS and not numbers["evaluation.has_trend"]:
            values.pop("trend", None)  # it could only be 0
        return values

    def twin_findings(self, fate: str) -> list[str]:
        """The findings whose claim under `twin` has that outcome, such as "survives" or "fades"."""
        return [finding for finding in FINDINGS if self.findings.claims[f"twin.{finding}"] == fate]

    def set_aside(self, name: str) -> list[str]:
        """The reasons for which rows of the reader's own lists could not be scored."""
        return [reason for reason in REASONS_TO_SET_ASIDE if self.findings.numbers[f"recs.{name}.{reason}"]]

    def _others_that(self, claim: str, models: Iterable[str], leader_claim: str) -> list[str]:
        claims = self.findings.claims
        others = [model for model in models if model != claims[leader_claim]]
        return [model for model in others if claims[f"models.{model}.{claim}"]]
