"""Averages the examples of each sign into the prototype that the stream is matched against."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from signcaption.recognition.encoder import Encoder, unit
from signcaption.recognition.features import lead_with_right
from signcaption.recognition.model import Form, word_of
from signcaption.tracking.landmarks import Floats
from signcaption.training.augment import augment
from signcaption.training.examples import Example
from signcaption.training.windows import SignWindows

_VARIATIONS = 16


def build_prototypes(
    encoder: Encoder, examples: Sequence[Example], enabled: Collection[str], seed: int
) -> tuple[list[Form], Floats]:
    rng = np.random.default_rng(seed)
    windows = SignWindows(examples, rng)
    takes: dict[str, dict[str, list[Floats]]] = defaultdict(lambda: defaultdict(list))
    for index, example in enumerate(examples):
        varied = lead_with_right(augment(windows.whole(np.full(_VARIATIONS, index)), rng))
        takes[example.label][example.signer].append(encoder.encode(list(varied)).embeddings.mean(axis=0))
    labels = sorted(takes)
    forms = [Form(label=one, signers=sorted(takes[one]), enabled=word_of(one) in enabled) for one in labels]
    means = [np.mean([np.mean(own, axis=0) for own in takes[label].values()], axis=0) for label in labels]
    return forms, unit(np.array(means, np.float32))
