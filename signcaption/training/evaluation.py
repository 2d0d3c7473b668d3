"""Every published figure about sign recognition, as sections of Markdown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from signcaption.recognition.model import Model, word_of
from signcaption.recognition.recogniser import Recogniser
from signcaption.training.charts import draw_confusion, draw_curve
from signcaption.training.clips import Clip
from signcaption.training.conditions import AS_RECORDED, PICTURES, TIMINGS, retimed
from signcaption.training.corpus import EVERYONE, Corpus
from signcaption.training.examples import examples_of
from signcaption.training.prototypes import build_prototypes
from signcaption.training.retrack import retrack
from signcaption.training.sentences import make_sentences, sign_seconds
from signcaption.training.strangers import StrangerTrials, try_strangers
from signcaption.training.tables import section
from signcaption.training.teaching_trials import MANY_SIGNS, cost_of_huge_vocabulary, try_teaching
from signcaption.training.trials import (
    Share,
    Trial,
    exactly_right,
    knowing,
    minutes,
    play,
    play_signs,
    with_wrong_word,
    word_count,
    word_errors,
)
from signcaption.training.validation import calibrate
from signcaption.training.workshop import Workshop

_OTHER_THRESHOLDS = (0.2, 0.4, 0.8)
_CONFIDENCE_BANDS = [(0.0, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.0)]


def evaluate_on_strangers(corpus: Corpus, model: Model, charts: Path) -> Iterator[str]:
    """Needs no TensorFlow and no video, but has only the test-only people to go on."""
    strangers, threshold = try_strangers(corpus, model), model.threshold
    rows = [
        ("Lessons: exactly the right word, once", exactly_right(strangers.lessons, threshold)),
        ("Lessons with any wrong word", with_wrong_word(strangers.lessons, threshold)),
        ("Dictionary clips of enabled words: exactly right", exactly_right(strangers.dictionary, threshold)),
        ("Signs outside the vocabulary that get a caption", with_wrong_word(strangers.unknown, threshold)),
        ("False words while not signing", _false_words(strangers.gestures, threshold)),
    ]
    yield section(f"Test-only people, at threshold {threshold}", ("Measure", "Result"), rows)
    yield _per_word(strangers.lessons, threshold)
    _draw(charts, strangers.lessons, strangers, threshold)


def evaluate_in_full(workshop: Workshop, model: Model, charts: Path) -> Iterator[str]:
    """Each team signer meets a model trained without them, and everyone else meets `model`."""
    corpus, threshold = workshop.corpus, model.threshold
    weights = calibrate(workshop).fold_weights

    def judges(quantize: bool) -> dict[str, Model]:
        folds = {
            f.name: workshop.model(f, weights[f.name], threshold, quantize) for f in corpus.signer_folds()
        }
        whole = (
            model if quantize else workshop.model(EVERYONE, model.manifest.confidence, threshold, quantize)
        )
        return folds | {clip.signer: whole for clip in corpus.lesson}

    models, videos = judges(quantize=True), corpus.team + corpus.lesson
    clips = retrack(videos, AS_RECORDED, workshop.cache)
    signs, strangers = _judged(models, clips), try_strangers(corpus, model)
    sentences, sentence_delays = _sentences(models, clips, threshold)
    right = [(trial, clip) for trial, clip in zip(signs, clips, strict=True) if trial.is_right(threshold)]
    delay = median(trial.words(threshold)[0].shown - sign_seconds(clip)[1] for trial, clip in right)
    rows = [
        ("Exactly the right word, once", "≥ 85%", exactly_right(signs, threshold)),
        ("Clips with any wrong word", "≤ 3%", with_wrong_word(signs, threshold)),
        ("False words while not signing", "≤ 1 in 10 minutes", _false_words(strangers.gestures, threshold)),
        ("Signs outside the vocabulary captioned", "≤ 5%", with_wrong_word(strangers.unknown, threshold)),
        ("Word errors in synthetic sentences", "≤ 20%", word_errors(sentences, threshold)),
        ("Median delay from a sign's end to its caption", "≤ 0.5 s", f"{delay:.2f} s"),
        ("The same inside a synthetic sentence", "", f"{median(sentence_delays):.2f} s"),
        ("Negations captioned as their opposite", "0", _opposites(signs + sentences, threshold)),
        ("Size of the 8-bit LSTM", "≤ 2 MB", f"{len(model.network) / 1e6:.2f} MB"),
        ("Words enabled", "≥ 40", len({one.word for one in model.prototypes if one.enabled})),
    ]
    yield section(f"Unseen people, at threshold {threshold}", ("Measure", "Target", "Result"), rows)

    trade = [
        (
            other,
            exactly_right(signs, other),
            with_wrong_word(signs, other),
            _false_words(strangers.gestures, other),
            with_wrong_word(strangers.unknown, other),
            word_errors(sentences, other),
        )
        for other in _OTHER_THRESHOLDS
    ]
    header = ("Threshold", "Exactly right", "Any wrong word", "False words", "Unknown signs", "Word errors")
    yield section("At other thresholds", header, trade)

    groups = [clip.signer if clip in corpus.team else "lesson-*" for clip in videos]
    by_group = {g: [t for t, own in zip(signs, groups, strict=True) if own == g] for g in sorted(set(groups))}
    yield _outcomes("By signer", [*by_group.items(), ("dictionary-*", strangers.dictionary)], threshold)
    yield _per_word(signs, threshold)
    yield _reliability(signs + sentences + strangers.dictionary + strangers.unknown + strangers.gestures)
    yield _beyond_core(corpus, model)
    _draw(charts, signs, strangers, threshold)

    conditions = [(name, _judged(models, retrack(videos, name, workshop.cache))) for name in PICTURES]
    conditions += [
        (name, _judged(models, [retimed(c, *how) for c in clips])) for name, how in TIMINGS.items()
    ]
    conditions += [("float, not 8-bit", _judged(judges(quantize=False), clips))]
    conditions += [("tracked by stock Holistic", _judged(models, videos))]
    yield _outcomes("Conditions", conditions, threshold)
    yield _teaching(workshop, model)


def _judged(models: dict[str, Model], clips: Iterable[Clip]) -> list[Trial]:
    recognisers = {signer: Recogniser(model) for signer, model in models.items()}
    return [trial for clip in clips for trial in play_signs(recognisers[clip.signer], [clip])]


def _sentences(
    models: dict[str, Model], clips: Sequence[Clip], threshold: float
) -> tuple[list[Trial], list[float]]:
    trials, delays = [], []
    for signer, model in models.items():
        own = [clip for clip in clips if clip.signer == signer]
        for sentence in make_sentences(own, len(own) // 2, seed=1):
            trials.append(trial := play(Recogniser(model), sentence.frames, sentence.words))
            if trial.is_right(threshold):
                delays += [
                    word.shown - end for word, end in zip(trial.words(threshold), sentence.ends, strict=True)
                ]
    return trials, delays


def _false_words(gestures: Sequence[Trial], threshold: float) -> str:
    return f"{word_count(gestures, threshold)} in {minutes(gestures):.1f} minutes"


def _opposites(trials: Sequence[Trial], threshold: float) -> str:
    negations = [trial for trial in trials if "ไม่ชอบ" in trial.expected]
    flipped = sum(trial.texts(threshold).count("ชอบ") > trial.expected.count("ชอบ") for trial in negations)
    return f"{flipped} of {len(negations)}"


def _outcomes(title: str, groups: Iterable[tuple[str, list[Trial]]], threshold: float) -> str:
    rows = [(name, exactly_right(own, threshold), with_wrong_word(own, threshold)) for name, own in groups]
    return section(title, ("Clips", "Exactly right", "Any wrong word"), rows)


def _per_word(signs: Sequence[Trial], threshold: float) -> str:
    signed = Counter(trial.expected[0] for trial in signs)
    shown = Counter(text for trial in signs for text in trial.texts(threshold))
    hits = Counter(trial.expected[0] for trial in signs if trial.expected[0] in trial.texts(threshold))
    rows = [
        (
            word,
            Share(hits[word], shown[word]),
            Share(hits[word], count),
            f"{2 * hits[word] / (count + shown[word]):.2f}",
        )
        for word, count in sorted(signed.items())
    ]
    return section("By word", ("Word", "Precision", "Recall", "F1"), rows)


def _reliability(trials: Sequence[Trial]) -> str:
    heard = [(word.confidence, word.text in trial.expected) for trial in trials for word in trial.heard]
    rows = []
    for low, high in _CONFIDENCE_BANDS:
        band = [right for confidence, right in heard if low < confidence <= high]
        rows.append((f"{low} to {high}", Share(sum(band), len(band))))
    return section("What a confidence means", ("Confidence", "Words that were right"), rows)


def _beyond_core(corpus: Corpus, model: Model) -> str:
    """Plays each other word, enabled, against a prototype made only of other people's recordings."""
    results: dict[str, list[Trial]] = defaultdict(list)
    for clip in corpus.dictionary + corpus.webcam + corpus.solo:
        word = word_of(clip.label)
        others = [one for one in corpus.solo if one.label == clip.label and one.signer != clip.signer]
        if others and word not in corpus.core_words:
            _, [embedding] = build_prototypes(model.encoder, examples_of(others), [word])
            known = [
                replace(one, enabled=True, embedding=embedding) if one.word == word else one
                for one in model.prototypes
            ]
            results[word] += play_signs(knowing(model, known), [clip])
    rows = [
        (
            word,
            "yes" if word in corpus.enabled_words else "no",
            *(f"{exactly_right(own, threshold).count} of {len(own)}" for threshold in (model.threshold, 0)),
        )
        for word, own in sorted(results.items())
    ]
    return section("Words beyond the core", ("Word", "Enabled", "Captioned", "Best match"), rows)


def _teaching(workshop: Workshop, model: Model) -> str:
    corpus, threshold = workshop.corpus, model.threshold
    untaught = workshop.model(corpus.teaching_fold(), model.manifest.confidence, threshold)
    trials = try_teaching(corpus, untaught, corpus.test_gestures)
    loading, step, plain_step = cost_of_huge_vocabulary(model, corpus.lesson)
    rows = [
        ("Same signer, three takes", "≥ 95%", exactly_right(trials.three_takes, threshold)),
        ("Same signer, one take", "≥ 90%", exactly_right(trials.one_take, threshold)),
        ("Another signer's single take", "≥ 70%", exactly_right(trials.other_signer, threshold)),
        ("The teacher's untaught signs captioned", "", with_wrong_word(trials.untaught, threshold)),
        (
            f"False words with {MANY_SIGNS} taught signs",
            "≤ 1 in 5 minutes",
            _false_words(trials.gestures, threshold),
        ),
        (
            "A step with 1,000 taught signs",
            "≤ 2 ms",
            f"{1000 * step:.2f} ms ({1000 * plain_step:.2f} ms with none)",
        ),
        ("Loading them", "≤ 1 s", f"{loading:.2f} s"),
    ]
    return section("Taught signs", ("Measure", "Target", "Result"), rows)


def _draw(folder: Path, signs: Sequence[Trial], strangers: StrangerTrials, threshold: float) -> None:
    draw_confusion(folder / "confusion.png", signs, threshold)
    draw_curve(folder / "recall.png", signs, strangers, threshold)
