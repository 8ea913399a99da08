"""NTCIR RITE run files."""

from collections.abc import Iterable

from kotolex.resources.files import write_text
from kotolex.resources.home import PathArg
from kotolex.rte.labels import FIVE_WAY, entails


def write_run(path: PathArg, answers: Iterable[tuple[str, str, dict[str, float]]]) -> None:
    """Write ``id label confidence`` for each pair's id, label and probabilities."""
    with write_text(path) as file:
        for pair_id, label, odds in answers:
            confidence = odds[label]
            if label not in FIVE_WAY:
                confidence = sum(
                    value for other, value in odds.items() if entails(other) == entails(label)
                )
                label = "Y" if entails(label) else "N"
            file.write(f"{'_'.join(pair_id.split())} {label} {confidence:.4f}\n")
