import json
import random

import numpy as np
import pytest
from helpers import write
from lxml import html
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.model_selection import cross_val_score

from kotolex import EntailmentClassifier, KotolexError, Recognizer, evaluate, read_dataset
from kotolex.resources.choices import CLASSIFIERS
from kotolex.rte import metrics
from kotolex.rte.boosting import _node
from kotolex.rte.evaluation import fold_numbers
from kotolex.rte.labels import THREE_WAY
from kotolex.rte.metrics import Outcome
from kotolex.rte.scorer import Scorer
from kotolex.rte.training import fit

NOUNS = ["犬", "猫", "鳥", "馬", "牛", "羊", "猿", "熊", "鹿", "<b>象"]


@pytest.fixture
def data(tmp_path):
    lines = [
        f"{noun}が庭で走った。\t{hypothesis}\t{label}\t種{index % 2}"
        for index, noun in enumerate(NOUNS)
        for hypothesis, label in zip(
            (f"{noun}が走った。", f"{noun}が庭で走らなかった。", "会社が倒産した。"),
            THREE_WAY,
            strict=True,
        )
    ]
    return write(tmp_path / "data.tsv", "premise\thypothesis\tlabel\tcategory\n" + "\n".join(lines))


def test_cws_ranks_by_confidence_and_averages_ties():
    assert metrics.confidence_weighted_score([0, 1, 1], [0.6, 0.9, 0.7]) == pytest.approx(
        (1 + 1 + 2 / 3) / 3
    )
    assert (
        metrics.confidence_weighted_score([1, 0], [1, 1])
        == metrics.confidence_weighted_score([0, 1], [1, 1])
        == 0.5
    )


def test_ranking_averages_ties():
    def outcome(gold, score):
        return Outcome(gold, "entailment", {"entailment": score})

    outcomes = [
        outcome("neutral", 0.9),
        outcome("entailment", 0.5),
        outcome("neutral", 0.5),
        outcome("entailment", 0.5),
    ]
    assert metrics.ranking(outcomes, "aabb") == (
        pytest.approx(0.25),
        pytest.approx((0.5 + 0.75) / 2),
    )


def test_scores_agree_with_scikit_learn():
    from sklearn.metrics import accuracy_score, f1_score

    rng = random.Random(0)
    gold, given = ([rng.choice(THREE_WAY) for _ in range(60)] for _ in range(2))
    scores = metrics.all_scores(
        [Outcome(g, p, {p: 1.0}) for g, p in zip(gold, given, strict=True)],
        list(THREE_WAY),
        list(map(str, range(60))),
        0,
    )
    assert scores["accuracy"] == pytest.approx(accuracy_score(gold, given))
    assert scores["macro_f1"] == pytest.approx(f1_score(gold, given, average="macro"))
    low, high = scores["intervals"]["accuracy"]
    assert low < scores["accuracy"] < high


def test_folds_keep_groups_whole_whatever_the_order():
    groups = list("abcabcdefg")
    folds = dict(zip(groups, fold_numbers(groups, 3, 1), strict=True))
    assert fold_numbers(groups[::-1], 3, 1) == [folds[group] for group in groups[::-1]]


@pytest.mark.parametrize("labels", [THREE_WAY, THREE_WAY[:2]])
@pytest.mark.parametrize(
    "classifier", [name for name in CLASSIFIERS if name not in ("band", "threshold")]
)
def test_each_classifier_survives_as_plain_data(classifier, labels):
    rows, gold = [{label: 1.0} for label in labels * 30], labels * 30
    scorer = Scorer(
        json.loads(json.dumps(fit(classifier, rows, gold, list(map(str, range(len(rows)))))))
    )
    assert tuple(max(odds := scorer.probabilities(row), key=odds.get) for row in rows) == gold


def test_copied_trees_score_as_scikit_learns_do():
    x = np.random.default_rng(0).random((300, 2)).round(2)
    model = GradientBoostingClassifier(n_estimators=5, init="zero").fit(x, x[:, 0] > x[:, 1])
    trees = [[1, _node(stage[0].tree_, 0, model.learning_rate)] for stage in model.estimators_]
    scorer = Scorer(
        {
            "labels": ["no", "yes"],
            "bias": [0, 0],
            "columns": ["a", "b"],
            "trees": trees,
        }
    )
    assert [scorer.probabilities({"a": a, "b": b})["yes"] for a, b in x] == pytest.approx(
        model.predict_proba(x)[:, 1], abs=1e-3
    )


def test_a_band_has_two_ends():
    rows = [{"overlap": value} for value in (0.1, 0.2, 0.5, 0.6, 0.9, 1.0)]
    labels = ["neutral"] * 2 + ["entailment"] * 2 + ["neutral"] * 2
    assert fit("band", rows, labels, "abcdef")["bands"] == {"overlap": pytest.approx([0.35, 0.75])}


def test_scikit_learn_conventions(data):
    examples = read_dataset(data)
    x, y = [e[:2] for e in examples], [int(e.label == "entailment") for e in examples]
    estimator = clone(EntailmentClassifier().set_params(classifier="maxent"))
    assert min(cross_val_score(estimator, x, y, cv=2)) == 1
    assert estimator.fit(x, y).predict(x).tolist() == y
    assert estimator.classes_[estimator.predict_proba(x).argmax(axis=1)].tolist() == y


def test_train_recognize_evaluate(run, data, tmp_path):
    model, answers = tmp_path / "model.json.gz", tmp_path / "run.txt"
    run("train", data, "-o", model)
    predictions = run(
        "recognize", "--file", data, "--model", model, "--json", "--run-file", answers
    )
    assert [p["label"] for p in predictions] == list(THREE_WAY) * len(NOUNS)
    assert [line.split()[:2] for line in answers.read_text().splitlines()[:2]] == [
        ["1", "Y"],
        ["2", "N"],
    ]
    (scores,) = run("evaluate", data, "--model", model, "--compare", "bleu", "--folds", 2, "--json")
    assert scores["accuracy"] == scores["auc"] == scores["top1"] == 1
    assert scores["majority_baseline"]["accuracy"] == pytest.approx(2 / 3)
    assert scores["comparison"]["ours_minus_theirs"]["accuracy"]["difference"] == pytest.approx(
        1 - scores["comparison"]["accuracy"]
    )
    assert set(scores["by_category"]) == {"種0", "種1"}
    assert "sudachidict-core" in scores["resources"]["versions"]


def test_the_report_is_whole_and_keeps_text_as_text(run, data, tmp_path):
    data.write_text(
        data.read_text(encoding="utf-8") + "\n<b>象が走った。\t<b>象が走った。\tneutral\t<i>",
        encoding="utf-8",
    )
    report = tmp_path / "report.html"
    run(
        "evaluate",
        data,
        "--system",
        "default",
        "--classifier",
        "maxent",
        "--folds",
        2,
        "--report",
        report,
        "--predictions",
        tmp_path / "p",
    )
    page = html.fromstring(report.read_text(encoding="utf-8"))
    assert {
        "Confusion matrix",
        "Ablation",
        "Overlap by gold label: data.tsv",
        "Entailment by threshold: data.tsv",
    } <= set(page.xpath("//h2/text()"))
    assert "<b>象が走った。" in page.text_content()
    assert not page.xpath("//b | //i | //script | //*[@src or @href]")
    assert len((tmp_path / "p").read_text(encoding="utf-8").splitlines()) == 31


def test_a_model_needs_the_sources_it_was_trained_with(built, home, data, tmp_path):
    EntailmentClassifier().fit(read_dataset(data)).save(tmp_path / "model.json")
    (home / "wordnet.db").unlink()
    with pytest.raises(KotolexError, match=r"trained with.*build-wordnet"):
        Recognizer(tmp_path / "model.json")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"version":2', '"version":99'), "newer kotolex"),
        (lambda text: text.replace('"bias":[', '"bias":["x",'), "damaged"),
        (lambda text: text.replace('"bleu"', '"os.system"', 1), "damaged"),
        (lambda _: "[" * 100_000, "not a kotolex model"),
    ],
)
def test_a_bad_model_is_refused(data, tmp_path, change, message):
    path = tmp_path / "model.json"
    EntailmentClassifier("bleu").fit(read_dataset(data)).save(path)
    with pytest.raises(KotolexError, match=message):
        Recognizer(write(path, change(path.read_text())))


def test_unlabelled_pairs_cannot_be_evaluated(tmp_path):
    with pytest.raises(KotolexError, match="line 1: has no label"):
        evaluate(read_dataset(write(tmp_path / "data", "犬が走る。\t犬が走る。")))
